"""Guests are tagged only where one of them could pass for a registered player."""

import re

import pytest

from accounts.guests import create_guest
from games.rooms.services import chat, membership
from tests.support.cast import play_out, table
from tests.support.pages import page

TAG = re.compile(r">\(?guest\)?<")


@pytest.fixture
def among_guests(jo):
    room = table("boyo", jo, create_guest("Jo"), bots=1, rounds=1)
    membership.enter(room, create_guest("Pia"), sit=False)
    chat.say(room, jo, "Hello")
    return room


def test_nobody_is_tagged_among_guests_and_bots(among_guests, jo, client_of):
    client = client_of(jo)
    in_play = page(client, among_guests)
    play_out(among_guests)
    match = among_guests.match.get_absolute_url()
    later = page(client, among_guests), client.get(match).text, client.get(f"{match}replay/").text
    for text in (in_play, *later):
        assert "Jo 2" in text
        assert "regular bot" in text
        assert not TAG.search(text)
    assert "You’re a guest." in in_play


def test_the_tags_come_back_while_a_registered_person_watches(among_guests, jo, mina, client_of):
    membership.enter(among_guests, mina, sit=False)
    text = page(client_of(jo), among_guests)
    plates = re.findall(r'<div id="plate-(\d)"(.*?)</div>', text)
    assert sorted(seat for seat, plate in plates if TAG.search(plate)) == ["0", "1"]
    assert "<small>(guest)</small>" in text
    membership.leave(among_guests, mina)
    assert not TAG.search(page(client_of(jo), among_guests))


def test_the_tags_stay_beside_what_a_registered_person_said(among_guests, jo, mina, client_of):
    membership.enter(among_guests, mina, sit=False)
    chat.say(among_guests, mina, "Goodbye")
    membership.leave(among_guests, mina)
    assert "<small>(guest)</small>" in page(client_of(jo), among_guests)


def test_a_replay_tags_a_guest_who_played_a_registered_person(jo, mina, client_of):
    play_out(room := table("boyo", mina, jo, rounds=1))
    assert TAG.search(client_of(jo).get(f"{room.match.get_absolute_url()}replay/").text)
