"""Someone who arrives alone: the daily deal, and finding people."""

from playwright.sync_api import expect

from games.daily.models import Attempt
from games.daily.services import days
from games.live.hub import hub
from games.matchmaking.models import PLACE, Ticket
from games.models import Presence, Room
from games.rooms.services import presence
from tests.browser.fit import clashes
from tests.browser.person import hurry
from tests.support.daily import set_par, tried
from tests.support.waiting import until


def test_a_newcomer_plays_the_daily_deal_and_shares_the_result(visit, monkeypatch):
    monkeypatch.setattr(days, "ROUNDS", 1)
    you = visit(permissions=["clipboard-read", "clipboard-write"])
    you.page.goto("/")
    you.press("Play today’s")
    you.press("Play today’s BOYO")
    you.fill("Your nickname", "Zoë")
    you.press("Deal the cards")
    you.wait_until_live()
    hurry(you(".result.final").count, you)
    until(you(".daily-result [data-share]").count, seconds=120)
    attempt = Attempt.objects.get()
    assert you(".daily-result dd").all_inner_texts()[2] == "1"
    assert attempt.match.rounds.get().seed not in you.page.content()
    you.press("Share your result")
    you.sees("Copied")
    shared = you.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert shared[0] == "BOYO daily deal, 15 Jan 2027"
    you.press("See the board")
    you.sees("Zoë", within=".ranking .you")


def test_the_daily_pages_fit_tight_screens(visit, mina, monkeypatch):
    monkeypatch.setattr("games.daily.services.par.ask_for", lambda deal: None)
    tried(mina)
    set_par(1, 2, 3)
    you = visit(mina)
    for path in ("/daily/", "/daily/boyo/", "/daily/boink/2027-01-14/", "/find/"):
        you.page.goto(path)
        assert clashes(you) == [], path


def test_two_strangers_find_each_other_while_one_plays_bots(visit, mina, otto, clock):
    one, other = visit(mina), visit(otto)
    for person in (one, other):
        person.page.goto("/")
        person.press("Find a game")
        person.sees("Looking for people")
    other.page.go_back()
    other.sees("2 in the queue")
    one.press("Play BOYO against bots")
    one.sees("2 in the queue")
    for _half in range(2):
        clock.advance(10)
        until(lambda: presence.user_ids(PLACE, within=0).distinct().count() == 2)
    for person in (one, other):
        person.sees("2 people are called")
        expect(person.page).to_have_title("● A game is ready")
        person.press("Join the game")
    room = until(Room.objects.filter(kind="online").first)
    for person in (one, other):
        person.page.wait_for_url(f"**{room.get_absolute_url()}")
        person.wait_until_live()
        expect(person("#queue")).to_have_count(0)
    assert one("#prompt.yours").count() == 1


def test_leaving_the_queue_and_a_lost_connection(visit, mina, clock):
    you = visit(mina)
    you.page.goto("/find/")
    you.press("Only Boink")
    you.press("Leave the queue")
    you.press("Either game")
    you.sees("Looking for people")
    until(lambda: hub.open_pages.pages)
    with you.page.expect_event("requestfailed"):
        you.page.context.set_offline(True)
    until(lambda: not Presence.objects.filter(place=PLACE).exclude(reporter="").exists())
    clock.advance(60)
    until(lambda: not Ticket.objects.exists())
    you.page.context.set_offline(False)
    you.sees("You’re no longer in the queue")
    expect(you("#toast")).to_be_empty()
