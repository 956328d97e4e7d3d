"""Slow games in a browser: people come one at a time, catch up, move and go."""

import pytest
from playwright.sync_api import expect

from games.engine.pace import DAY
from games.matches.services import log
from games.rooms.services import seats
from games.slow.models import Bookmark, Progress
from tests.browser.person import DESKTOP, PHONE
from tests.browser.tours.slow import HOLD_STILL
from tests.support.cast import lobby, logged, newest_room, play, stacked, table
from tests.support.slow import now
from tests.support.waiting import until

DEAL = stacked("2S 3S 4S 5S", "2H 3H 4H 5H", then="QC JC JD JH JS")
TURNS = "0 draw, 0 discard, 0 end_turn, 1 draw, 1 swap 3, 1 end_turn"


def arrive(person, room):
    person.enter(room)
    expect(person("meta[name=slow]")).to_have_attribute("content", "")
    if person("#skip-catch-up").count():
        person.page.keyboard.press("Escape")
    expect(person("#skip-catch-up")).to_have_count(0)
    if person("#missed:popover-open").count():
        person("#missed .primary").click()


@pytest.mark.parametrize(
    ("game", "bots", "size"),
    [
        pytest.param("boyo", 1, DESKTOP, id="boyo-desktop"),
        pytest.param("boink", 7, PHONE, id="boink-phone"),
        pytest.param("boyo", 1, PHONE, id="boyo-phone", marks=pytest.mark.sweep),
        pytest.param("boink", 7, DESKTOP, id="boink-desktop", marks=pytest.mark.sweep),
    ],
)
def test_a_whole_match_by_link_one_visit_at_a_time(game, bots, size, visit, mina, clock):
    host, guest = visit(mina, size=size), visit(size=size)
    host.page.goto(f"/new/?game={game}")
    host.page.get_by_label("Pace").select_option(label="1 day a turn")
    host.press("Create room")
    host.wait_until_live()
    room = newest_room()
    for _bot in range(bots):
        seats.add_bot(room, mina, "Regular")
    host("#match-summary").click()
    host("#option-starts_with").select_option(label=f"With {bots + 2} players")
    host.sees("The match will start by itself.")
    host.page.goto("/")
    guest.page.goto(room.get_absolute_url())
    guest.fill("Your nickname", "Ada")
    guest.press("Take a seat")
    guest("#felt").wait_for()
    guest.page.goto("/")
    room.refresh_from_db()

    def whose_turn():
        clock.advance(10)  # Whoever has just been here no longer counts as present.
        progress = Progress.objects.first()
        return [None] if progress is None else {0: [host], bots + 1: [guest]}.get(progress.seat)

    while person := until(whose_turn, every=0.1)[0]:
        arrive(person, room)
        turn = now(room).period
        while (current := now(room)).period == turn and not current.over:
            until(lambda: not now(room).table_move)
            expect(person("#room")).to_have_attribute("data-seen", str(now(room).number))
            until(person.take_turn)
        person.page.goto("/")
    arrive(guest, room)
    expect(guest("#result.final")).to_be_visible()
    assert not now(room).timeouts


def test_the_catch_up_plays_by_itself_once_and_the_table_is_live_afterwards(visit, mina, otto):
    you, room = visit(mina), table("boyo", mina, otto, timer=DAY, deal=DEAL)
    you.page.goto("/")
    until(lambda: now(room).waiting_for == (0,))
    play(room, TURNS)
    you(".offer.urgent a").click()
    you.sees("Since your last visit", within="#dock")
    you.sees("Your turn: DRAW")
    expect(you("#timer")).to_have_text("23 h 59 min")
    until(lambda: Bookmark.objects.filter(entry=now(room).number).exists())
    assert you.page.request.get(f"{room.get_absolute_url()}slow/catch-up/").status == 204
    you.moves(you("#act-main").click)
    you.sees("You drew")


def test_a_press_during_the_catch_up_skips_it_and_plays_nothing(visit, mina, otto):
    you = visit(mina, prepare=lambda page: page.add_init_script(HOLD_STILL))
    room = table("boyo", mina, otto, timer=DAY, deal=DEAL)
    you.page.goto("/")
    until(lambda: now(room).waiting_for == (0,))
    play(room, TURNS)
    before = logged(room)
    you.enter(room)
    you("#skip-catch-up").wait_for()
    you.page.keyboard.press("d")
    you("#skip-catch-up").dblclick()
    you.sees("Your turn: DRAW")
    assert logged(room) == before


def test_one_press_leads_to_the_next_table(visit, mina, otto, jo):
    first = table("boink", mina, otto, jo, timer=DAY)
    second = table("boink", mina, otto, jo, timer=3 * DAY)
    arrive(you := visit(mina), first)
    you("#open-menu").click()
    you.page.get_by_label("Play my only legal card for me").click()
    until(lambda: now(first).delegated == {0})
    you.page.keyboard.press("Escape")
    until(you.take_turn)
    you.press("Next table (1)")
    you.page.wait_for_url(f"**{second.get_absolute_url()}")


def test_open_pages_learn_that_another_table_has_begun_to_wait(visit, mina, otto, jo):
    here, there = (table("boink", otto, mina, jo, timer=DAY) for _room in range(2))
    home, at_table = visit(mina), visit(mina, here)
    home.page.goto("/")
    at_table("#next-table [data-watch]").wait_for(state="attached")
    log.append(there.match, now(there).legal_moves(0)[0])
    at_table.sees("Next table (1)")
    home.sees("Your turn", within="#slow-tables")
    play(there, "pause")
    expect(at_table("#next-table a")).to_have_count(0)


def test_the_rulings_leave_the_lobbys_chat_and_bots_in_view_on_a_desktop(visit, mina, otto):
    you = visit(mina, size=DESKTOP)
    you.enter(lobby("boyo", mina, otto, timer=DAY))
    you.sees("Nobody races.", within="#pace")
    fold = you(".start").bounding_box()["y"]
    for part in (".lobby-talk", "#bot-form"):
        box = you(part).bounding_box()
        assert box["y"] + box["height"] <= fold, part


def test_the_home_page_rules_slow_games_off_from_the_offers_below(visit, mina, otto):
    table("boyo", mina, otto, timer=DAY)
    you = visit(mina, size=DESKTOP)
    you.page.goto("/")
    expect(you("[aria-labelledby=slow-games]")).to_have_css("border-bottom-style", "solid")
    assert you("#slow-games").bounding_box()["y"] == you(".starts > h2").bounding_box()["y"]
