from tests.support.cast import play_out, table
from tests.support.tasks import thinking_here


def test_a_review_that_fails_says_so_and_is_finished_later(run_tasks, mina, otto, client_of, clock):
    play_out(room := table("boyo", mina, otto, rounds=1))
    client, path = client_of(mina), f"{room.match.get_absolute_url()}review/"
    client.post(path)
    assert 'hx-trigger="every 1s"' in client.get(path).text
    with thinking_here(lambda *about: 1 / 0):
        run_tasks()
    page = client.get(path).text
    assert ("run into trouble" in page, "Thinking" in page) == (True, False)
    assert 'hx-trigger="every 10s"' in page
    clock.advance(60)
    with thinking_here():
        run_tasks()
    page = client.get(path).text
    assert ("run into trouble" in page, "Accuracy" in page) == (False, True)
