"""Who may enter a room, who waits for a seat, who hosts, and what each is told."""

import re

import pytest
from django.test import Client

from accounts.guests import create_guest
from accounts.models import User
from games import clock as table_clock
from games.catalog import GAMES
from games.matches.services import log
from games.models import Room
from games.moderation.services import interventions
from games.rooms.services import chat, membership, presence, seats
from tests.support.cast import lobby, play_out, table
from tests.support.pages import act, page, sign_in
from tests.support.waiting import until


def names(room):
    return [seat.name for seat in room.seats.all()]


@pytest.mark.parametrize("way_out", ["/accounts/logout/", "/accounts/delete/"])
def test_a_bar_stays_with_the_browser(way_out, mina, otto, jo, client_of):
    room, client = lobby("boyo", mina, jo), client_of(jo)
    answer = act(client_of(mina), room, f"people/{jo.pk}/remove", for_good="on")
    assert "Lock the room" in answer.text
    client.post(way_out)
    assert "can’t join" in client.post(room.get_absolute_url(), {"nickname": "Jojo"}).text
    sign_in(client, "Otto")
    client.post("/join/", {"code": room.code})
    assert names(room) == ["Mina"]


@pytest.mark.parametrize("obstacle", ["lock", "block"])
def test_a_removed_player_meets_the_lock_or_block_and_is_told(obstacle, mina, otto, client_of):
    room, client, host = table("boyo", mina, otto), client_of(otto), client_of(mina)
    if obstacle == "lock":
        act(host, room, "door", is_locked="on")
    else:
        chat.ignore(mina, otto, blocks=True)
    act(host, room, f"people/{otto.pk}/remove")
    assert "The host removed you" in client.post(room.get_absolute_url()).text
    assert log.load(room.match).stand_ins == {1}


def test_a_player_who_stepped_out_passes_the_lock_until_barred(mina, otto, client_of):
    room, client, host = table("boyo", mina, otto), client_of(otto), client_of(mina)
    act(host, room, "door", is_locked="on")
    act(client, room, "leave")
    assert "Take my seat back" in page(client, room)
    act(host, room, f"people/{otto.pk}/remove", for_good="on")
    assert "can’t join" in client.post(room.get_absolute_url()).text


def test_signing_in_is_no_way_past_a_block(mina, otto, jo, client_of):
    room = lobby("boyo", mina, jo)
    chat.ignore(mina, otto, blocks=True)
    sign_in(client_of(jo), "Otto")
    assert names(room) == ["Mina"]


def test_a_handover_prefers_someone_present(mina, otto, jo):
    room = lobby("boyo", mina, otto, jo)
    presence.publish({(room.pk, jo.pk): table_clock.now()})
    membership.leave(room, mina)
    assert room.host == jo


def test_an_heir_who_had_just_closed_their_tab_is_soon_passed_over(open_tab, clock, mina, otto, jo):
    room = lobby("boyo", mina, otto, jo)
    presence.publish({(room.pk, otto.pk): clock.now()})
    open_tab(jo, room)
    membership.leave(room, mina)
    assert room.host == otto
    clock.advance(presence.AWAY_AFTER + 1)
    until(Room.objects.filter(host=jo).exists)


def test_a_watching_moderator_keeps_no_room_open(moderator, mina, client, client_of):
    room = lobby("boyo", mina, public=True)
    interventions.watch(moderator, room, "")
    membership.leave(room, mina)
    assert room.code not in client.get("/").text
    assert "Its last player has left" in page(client_of(moderator), room)


def test_a_guest_hosts_room_closes_when_they_sign_out(jo, client_of):
    room, client = lobby("boyo", jo, public=True), client_of(jo)
    client.post("/accounts/logout/")
    assert room.code not in client.get("/").text


def test_a_room_closed_by_staff_says_so(moderator, mina, client_of):
    room = table("boyo", mina, bots=1)
    interventions.close(moderator, room, "")
    told = page(client_of(mina), room)
    assert "A moderator closed it" in told
    assert room.match.get_absolute_url() in told


def test_a_watcher_queues_the_host_sees_it_and_a_rematch_seats_them(mina, otto, jo, client_of):
    room, host = table("boyo", mina, bots=7, rounds=1), client_of(mina)
    for user in (otto, jo):
        membership.enter(room, user, sit=False)
        assert "in the queue" in act(client_of(user), room, "sit").text
    act(client_of(jo), room, "stand")
    assert page(host, room).count("wants a seat") == 1
    play_out(room)
    assert "Waiting for a seat: Otto." in page(host, room)
    act(host, room, "rematch", game="boyo")
    room.refresh_from_db()
    assert [str(player) for player in room.match.players.filter(bot="")] == ["Mina", "Otto"]
    assert room.match.players.count() == 8


def test_the_first_in_the_queue_gets_a_seat_that_comes_free(mina, otto, jo, clock):
    room = lobby("boyo", mina, *(create_guest(f"G{n}") for n in range(7)))
    for user in (jo, otto):
        membership.enter(room, user, sit=True)
        clock.advance(1)
    seats.stand(room, mina)
    assert names(room)[-2:] == ["G6", "Jo"]


def test_a_refused_rematch_says_why(mina, otto, client_of, clock):
    room = table("boyo", mina, otto, rated=True, timer=30, rounds=1)
    play_out(room)
    clock.advance(60)
    presence.publish({(room.pk, mina.pk): clock.now()})
    assert "Otto is away" in act(client_of(mina), room, "rematch", game="boyo").text


def test_a_guest_in_the_queue_does_not_silently_unrate_a_rematch(mina, otto, jo, client_of):
    room = table("boyo", mina, otto, rated=True, timer=30, rounds=1)
    membership.enter(room, jo, sit=True)
    play_out(room)
    assert "registered person" in act(client_of(mina), room, "rematch", game="boyo").text
    assert Room.objects.get().match is None


def test_a_press_from_the_last_matchs_page_leaves_the_new_one_alone(mina, otto, client_of):
    room = table("boyo", mina, otto)
    old_page = {"Shown-Match": str(room.match_id - 1)}
    for action in ("end", "pause", "leave", "seats/1/stand-in"):
        for headers in (old_page, {}):
            answer = client_of(mina).post(f"{room.get_absolute_url()}{action}/", headers=headers)
            assert "a new match has begun" in answer.text
    assert log.load(room.match).number == 1


def test_people_of_one_name_are_told_apart_everywhere(mina, client_of):
    sam, other, pixel = create_guest("Sam"), create_guest("Sam"), create_guest("Pixel")
    room, client = lobby("boink", sam, bots=1), client_of(sam)
    assert "has that name" in Client().post(room.get_absolute_url(), {"nickname": "pixel"}).text
    for user in (other, pixel):
        membership.enter(room, user, sit=True)
    chat.say(room, other, "Hello!")
    expected = ["Sam", "Pixel", "Sam 2", "Pixel 2"]
    assert re.findall(r'"name">(.*?)<', page(client, room)) == expected
    assert page(client, room).count(">Sam 2<") == 3  # The chair, "Who starts" and the chat.
    assert ">Sam 2<" in page(client_of(mina), room)
    act(client, room, "start")
    room.refresh_from_db()
    play_out(room)
    for path in ("/matches/", room.match.get_absolute_url(), room.get_absolute_url()):
        assert all(f">{name}<" in client.get(path).text for name in expected)


def test_a_bot_takes_no_name_that_a_person_in_the_room_has(db):
    host = User.objects.create_user("Pixel")
    room = membership.create(host, GAMES["boyo"])
    seats.add_bot(room, host)
    assert names(room) == ["Pixel", "Gizmo"]


def test_a_rematch_passes_over_a_queued_watcher_who_has_gone(mina, otto, client_of, clock):
    room = table("boyo", mina, bots=1, rounds=1)
    membership.enter(room, otto, sit=True)
    play_out(room)
    assert "Leave the queue" in page(client_of(otto), room).partition('id="onward"')[2]
    clock.advance(60)
    act(client_of(mina), room, "rematch", game="boyo")
    assert names(room) == ["Mina", "Pixel"]


def test_a_room_is_listed_under_an_heir_only_while_they_are_there(mina, jo, client, clock):
    room = lobby("boyo", mina, jo, public=True)
    membership.leave(room, mina)
    assert room.code not in client.get("/").text
    presence.publish({(room.pk, jo.pk): clock.now()})
    assert room.code in client.get("/").text
