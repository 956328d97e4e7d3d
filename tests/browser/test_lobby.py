"""The table before a match."""

import pytest
from playwright.sync_api import expect

from accounts.guests import create_guest
from games.catalog import GAMES
from games.models import Match, Room
from games.rooms.services import membership, seats
from tests.browser.fit import clashes
from tests.support.cast import lobby
from tests.support.waiting import until


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_full_table_of_long_names_fits(game, visit):
    host, watcher, *others = (
        create_guest(f"Wilhelmina_Mowbray_{n}") for n in range(game.max_seats)
    )
    room = lobby(game.key, host, *others, bots=1, timer=30)
    membership.enter(room, watcher, sit=False)
    seats.choose_starter(room, host, room.seats.get(user=others[0]).pk)
    you = visit(host, room, reduced_motion="reduce")
    assert clashes(you, "header, main") == []
    you.press("Change your avatar")
    assert clashes(you, "#avatar") == []
    you.page.keyboard.press("Escape")
    seats.sit(room, watcher)
    membership.leave(room, host)
    assert clashes(visit(others[-1], room, reduced_motion="reduce")) == []


def test_empty_chairs_avatars_and_the_starter_reach_everyone(visit, mina, jo):
    room = lobby("boink", mina)
    membership.enter(room, jo, sit=False)
    host, guest = visit(mina, room), visit(jo, room)
    guest.press("Sit here")
    expect(guest("#seats .you")).to_be_visible()
    guest.press("Change your avatar")
    guest.press("Penguin")
    expect(host("#seats .face-penguin")).to_be_visible()
    expect(guest("#faces [aria-pressed=true]")).to_have_attribute("value", "penguin")

    host.page.get_by_label("Kind of bot").select_option("Expert")
    host("#seats .is-free button").nth(3).click()
    expect(guest("#seats .face-expert")).to_be_visible()
    host.page.get_by_label("Who starts").select_option("Jo")
    guest.sees("starts", "#seats .you")
    host.page.get_by_role("switch", name="Lock the room").click()
    until(lambda: Room.objects.get().is_locked)
    host.press("Start match")
    assert until(Match.objects.first).first == 1


def test_arrivals_and_changed_settings_are_spoken(visit, mina, jo):
    host = visit(mina, room := lobby("boyo", mina))
    membership.enter(room, jo, sit=True)
    host.hears("At the table: Mina and Jo")
    host.hears("The match can start.")
    guest = visit(jo, room)
    host.page.get_by_label("Rounds").select_option("5")
    expect(guest("#announcer p")).to_have_text(["Rounds: 5"])
