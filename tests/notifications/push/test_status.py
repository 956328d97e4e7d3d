from unittest.mock import patch

from games.notifications.push import status, transport


def state():
    [finding] = status.CHECK.look(None)
    return finding.state.name


def test_push_is_bad_after_three_failures_and_well_after_one_success(
    service, push, mina, client_of
):
    service.device(client_of(mina))
    seen = [state()]
    with patch.object(transport, "post", return_value=transport.Answer(403, 0)):
        for _ in range(3):
            push(mina)
            seen.append(state())
    push(mina)
    assert [*seen, state()] == ["IDLE", "WARNING", "WARNING", "BAD", "GOOD"]
