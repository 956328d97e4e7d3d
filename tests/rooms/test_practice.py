"""The choices and the help that a match against bots offers."""

import pytest

from games.models import Match
from games.rooms.services import directing, membership, snapshot, starting
from tests.support.cast import move, newest_room, play, play_out, table
from tests.support.pages import act, faces_shown

CHOICES = {"game": "boyo", "bots": 2, "rounds": 5, "speed": "fast", "shows_seen": "on"}


def test_play_again_repeats_every_choice(mina, client_of):
    client = client_of(mina)
    client.post("/play/", CHOICES)
    again = client.get("/").context["again"].fields
    form = client.get("/play/").context["form"]
    assert (form["speed"].value(), form["shows_seen"].value()) == ("fast", True)
    client.post("/play/", again)
    room = snapshot.without_table(newest_room())
    assert (Match.objects.count(), room.options["rounds"], room.shows_seen) == (2, 5, True)
    assert {each.slowness for each in room.characters} == {0.5}


@pytest.mark.parametrize(("value", "is_on"), [("on", True), ("false", False), ("0", False)])
def test_a_link_turns_the_aid_on_or_off(value, is_on, client, db):
    assert client.get(f"/play/?shows_seen={value}").context["form"]["shows_seen"].value() is is_on


def test_the_aid_and_the_speed_end_when_another_person_plays(mina, otto, client_of):
    client = client_of(mina)
    client.post("/play/", CHOICES)
    membership.enter(room := newest_room(), otto, sit=True)
    play(room, "0 peek 0, 0 ready")
    assert (len(faces_shown(client, room)), faces_shown(client_of(otto), room)) == (1, [])
    directing.direct(room, move("close"), host=mina)
    starting.start(room, mina)
    play(room, "0 peek 0, 0 ready")
    assert faces_shown(client, room) == []
    assert {each.slowness for each in snapshot.without_table(room).characters} == {1}


def test_a_hint_after_the_last_move_has_nothing_to_say(mina, client_of):
    play_out(room := table("boyo", mina, bots=1, rounds=1))
    assert act(client_of(mina), room, "hint").text == "Nothing to do just now."
