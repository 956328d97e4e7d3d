"""One press opens a room, and the first phone hosts it."""

import pytest
from django.test import Client

from accounts import moderation
from accounts.limits import NEW_GUESTS
from accounts.models import SiteSwitches, User
from games import capacity
from games.models import Room
from games.rooms.services import membership, presence
from games.tv.models import Television as Row
from games.tv.services import access, tending
from tests.support.cast import lobby
from tests.support.tv import Television, attached, code_on

pytestmark = pytest.mark.django_db

AN_HOUR = access.IDLE_FOR.total_seconds()


def test_looking_at_the_page_opens_nothing(client):
    assert "Press OK or Enter" in client.get("/tv/").text
    assert not Room.objects.exists()


def test_a_television_is_no_person_and_the_first_phone_is_the_host():
    room = Room.objects.get(code=code_on(Television().page))
    assert (User.objects.count(), room.members.count(), room.seats.count()) == (0, 0, 0)
    assert "you will be the host" in Client().get(room.get_absolute_url()).text
    for name in ("Ada", "Bea"):
        Client().post(room.get_absolute_url(), {"nickname": name})
    room.refresh_from_db()
    assert (room.host.name, [seat.name for seat in room.seats.all()]) == ("Ada", ["Ada", "Bea"])


def test_the_host_gets_the_rules_that_they_last_chose(mina):
    lobby("boyo", mina, jokers=False)
    membership.enter(room := Television().room, mina, sit=True)
    assert room.options["jokers"] is False


def test_a_second_press_or_a_reload_keeps_the_room():
    television = Television()
    assert code_on(television.press()) == code_on(television.page) == Room.objects.get().code


def test_a_new_room_is_opened_on_request_and_the_old_one_plays_on(mina):
    television = attached(room := lobby("boyo", mina))
    assert code_on(television.press(anew="on")) not in (None, room.code)
    room.refresh_from_db()
    assert (room.is_closed, room.televisions.count()) == (False, 0)


def test_the_role_passes_on_and_the_last_to_leave_closes_the_room(mina, otto):
    television = Television()
    room = television.room
    for user in (mina, otto):
        membership.enter(room, user, sit=True)
    membership.leave(room, mina)
    assert (room.host, television.room) == (otto, room)
    membership.leave(room, otto)
    assert (room.is_closed, television.room) == (True, None)
    assert code_on(television.press(unasked="on")) not in (None, room.code)


def test_a_room_that_nobody_joins_is_closed_and_no_other_is_opened_unasked(clock):
    television = Television()
    clock.advance(AN_HOUR + 1)
    tending.tend([Row.objects.get().pk])
    assert "Press OK or Enter" in television.press(unasked="on").text
    assert (Room.objects.get().is_closed, Row.objects.count()) == (True, 0)


def test_a_television_stays_for_as_long_as_anyone_is_in_its_room(mina, clock):
    television = attached(room := lobby("boyo", mina))
    for _ in range(3):
        clock.advance(AN_HOUR - 1)
        presence.publish({(room.pk, mina.pk): clock.now()})
        tending.tend([Row.objects.get().pk])
    assert television.room == room
    clock.advance(AN_HOUR + 1)
    tending.tend([Row.objects.get().pk])
    room.refresh_from_db()
    assert (television.room, room.is_closed) == (None, False)


def test_the_next_day_it_starts_afresh_even_if_the_site_was_off(mina, clock):
    television = attached(room := lobby("boyo", mina))
    clock.advance(24 * AN_HOUR)
    assert "Press OK or Enter" in television.page.text
    television.press()
    assert television.room != room
    assert television.room.is_unclaimed


def test_a_browser_that_is_signed_in_opens_a_room_for_nobody(mina, client_of):
    television = Television(client_of(mina))
    assert television.room.is_unclaimed
    assert "Mina" not in television.page.text


def test_it_counts_as_a_new_guest_of_its_network(client):
    for _ in range(NEW_GUESTS.most - 1):
        NEW_GUESTS.spend("127.0.0.1")
    assert Television().room
    assert "Too many new guests" in client.post("/tv/").text
    assert Room.objects.count() == 1


def test_a_full_site_opens_no_room(client, monkeypatch):
    monkeypatch.setattr(capacity, "is_full", lambda: True)
    assert "The site is full" in client.post("/tv/").text
    assert not Room.objects.exists()


def test_a_banned_browser_opens_no_room(mina, moderator, client_of):
    client = client_of(mina)
    moderation.sanction(moderator, mina, "ban", "Cheating.", None)
    assert client.post("/tv/").status_code == 403
    assert not Room.objects.exists()


def test_its_room_takes_no_guest_on_a_site_that_takes_none(mina, client_of):
    SiteSwitches(pk=1, guests=False, by_invitation=True, banner="Back at nine").save()
    television = Television()
    Client().post(television.room.get_absolute_url(), {"nickname": "Ada"})
    assert (television.room.is_unclaimed, User.objects.count()) == (True, 1)
    client_of(mina).post(television.room.get_absolute_url())
    assert television.room.host == mina
    assert "Back at nine" in television.page.text
