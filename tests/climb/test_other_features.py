"""A challenge stays one person's, by the rulebook, whatever else the site offers a room."""

import pytest

from games.errors import Refused
from games.friends.services import invitations, reunions, whereabouts
from games.models import Room
from games.tv.services import attaching
from tests.support.climb import begun, finish, opponent, played, solo
from tests.support.friends import be_at, befriend
from tests.support.pages import act, page


@pytest.mark.parametrize("is_over", [False, True])
def test_its_player_gets_none_of_a_hosts_powers(is_over, mina, client_of):
    challenge, client = begun(mina), client_of(mina)
    room, waiting = challenge.match.room, attaching.open_room("key", [mina.pk])
    if is_over:
        finish(challenge)
    assert f"{room.get_absolute_url()}tv/" not in page(client, room)
    assert room.code not in client.get(waiting.get_absolute_url()).text
    asked = {
        "tv/attach": {"code": waiting.code},
        f"people/{mina.pk}/host": {},
        "settings": {"timer": 86400},
        "slow/delegate": {"wanted": "on"},
        "door": {},
    }
    for action, data in asked.items():
        assert act(client, room, action, **data).status_code == 409, action
    room = Room.objects.get(pk=room.pk)
    assert (room.host, room.timer, room.is_locked) == (None, 0, True)
    assert not room.televisions.exists()


def test_a_friend_is_neither_shown_its_table_nor_invited(mina, otto):
    befriend(mina, otto)
    room = begun(mina).match.room
    be_at(room, mina)
    assert whereabouts.of_friends(otto) == [(mina, True, None)]
    with pytest.raises(Refused, match="only for the players"):
        invitations.invite(room, mina, otto)


def test_its_page_offers_no_repeat_that_would_not_count(mina, client_of):
    match = played(mina).match
    shown = client_of(mina).get(match.get_absolute_url()).text
    assert ("Play again" in shown, "The climb" in shown) == (False, True)
    with pytest.raises(Refused, match="can’t be played again"):
        reunions.play_again(match, mina)


def test_a_second_device_returns_to_the_same_challenge(mina, client_of):
    first, second = client_of(mina), client_of(mina)
    path = f"/climb/boink/{opponent().pk}/"
    table = first.post(path).url
    first.post("/accounts/logout/")
    assert (table in second.get("/").text, second.post(path).url) == (True, table)
    assert solo(mina) is None
