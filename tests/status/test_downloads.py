import time
from unittest.mock import patch

import pytest
from asgiref.sync import async_to_sync
from django.urls import reverse

from accounts.models import ModeratorAction
from accounts.sessions import BY_OTHER_DEVICE, SIGNED_IN_AT
from games.catalog import GAMES
from games.daily.services import attempts
from games.engine.pace import DAY
from tests.support.cast import PASSWORD, play_out, table

PAGE = "/admin/status/backups/"


def sign_in_again(client):
    answer = client.post(reverse("account_reauthenticate"), {"password": PASSWORD, "next": PAGE})
    assert answer.url == PAGE


def in_session(client, key, value):
    session = client.session
    session[key] = value
    session.save()


def download(client, name):
    """Its parts as a server would send them, or nothing."""

    async def read():
        return [part async for part in response]

    response = client.post(PAGE, {"name": name})
    if response.status_code != 200:
        return None
    assert "no-store" in response["Cache-Control"]
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'
    parts = async_to_sync(read)()
    assert int(response["Content-Length"]) == sum(map(len, parts))
    return parts


@pytest.fixture
def fresh(desk):
    sign_in_again(desk)
    return desk


def test_it_takes_a_fresh_sign_in_and_is_streamed_and_logged(desk, back_up):
    path = back_up()
    in_session(desk, SIGNED_IN_AT, time.time() - 301)
    assert desk.get(PAGE).url.startswith(reverse("account_reauthenticate"))
    assert download(desk, path.name) is None
    sign_in_again(desk)
    assert path.name in desk.get(PAGE).text
    parts = download(desk, path.name)
    assert (b"".join(parts), len(parts)) == (path.read_bytes(), 3)
    assert str(ModeratorAction.objects.get()) == f"Root: Downloaded the backup {path.name}"
    with patch("time.time", return_value=time.time() + 301):
        assert download(desk, path.name) is None


def test_a_session_that_another_device_let_in_must_show_the_password(desk, back_up):
    name = back_up().name
    in_session(desk, SIGNED_IN_AT, time.time())
    assert download(desk, name)
    in_session(desk, BY_OTHER_DEVICE, True)
    assert download(desk, name) is None
    sign_in_again(desk)
    assert download(desk, name)


def test_an_admin_with_no_password_is_told_to_get_one(root, client_of, back_up):
    root.set_unusable_password()
    root.save()
    in_session(client := client_of(root), SIGNED_IN_AT, time.time() - 301)
    assert download(client, back_up().name) is None
    assert "Ask whoever runs this site" in client.get(PAGE, follow=True).text


def test_only_a_backup_in_the_folder_is_given(fresh, back_up, tmp_path):
    path = back_up()
    (outside := tmp_path / "outside.zip").write_bytes(path.read_bytes())
    (path.parent / "link.zip").symlink_to(outside)
    (path.parent / "notes.zip").write_text("Not a backup")
    for name in ("../outside.zip", str(outside), "link.zip", "notes.zip", "", "\0"):
        assert download(fresh, name) is None
    assert not ModeratorAction.objects.exists()


@pytest.mark.parametrize("timer", [0, DAY])
def test_one_with_the_cards_of_their_own_match_is_withheld(
    timer, fresh, root, otto, back_up, clock
):
    earlier = back_up()
    clock.advance(DAY)
    table("boyo", root, otto, timer=timer)
    assert download(fresh, back_up().name) is None
    assert download(fresh, earlier.name)


def test_practice_others_matches_and_finished_ones_withhold_nothing(
    fresh, root, otto, mina, back_up
):
    table("boyo", root, bots=1)
    table("boyo", mina, otto)
    room, path = table("boyo", root, otto, rounds=1), back_up()
    play_out(room)
    assert download(fresh, path.name)


def test_a_daily_deal_in_the_backup_becomes_practice(fresh, root, otto, mina, back_up, clock):
    attempts.start(otto, GAMES["boyo"])
    name = back_up().name
    assert download(fresh, name)
    clock.advance(60)
    attempts.start(otto, GAMES["boink"])
    assert not attempts.start(root, GAMES["boyo"]).counts
    assert attempts.start(root, GAMES["boink"]).counts
    assert attempts.start(mina, GAMES["boyo"]).counts


def test_one_with_their_running_daily_try_is_withheld(fresh, root, back_up):
    attempts.start(root, GAMES["boyo"])
    assert download(fresh, back_up().name) is None
