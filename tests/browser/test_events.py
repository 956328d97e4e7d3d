"""From listing a tournament to sitting down at it, with nobody pressing start."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from games.tournaments.models import Tournament
from games.tournaments.services import entrants
from tests.support.calendars import go_to
from tests.support.groups import guests


def test_a_visitor_finds_a_tournament_that_then_begins_by_itself(visit, mina, clock):
    organiser, phone = visit(mina, timezone_id="Europe/Berlin"), visit(timezone_id="Asia/Tokyo")
    organiser.page.goto("/clubs/")
    organiser.page.goto("/tournaments/new/")
    organiser("[name=name]").fill("Open Cup")
    organiser.fill("Start time", "2027-01-15T10:00")
    expect(organiser("#id_description")).to_be_hidden()
    organiser.page.get_by_label("Who can find it").select_option("True")
    organiser.fill("Description", "For anyone")
    organiser.press("Create the tournament")
    organiser.sees("It begins on Friday 15 January 2027, 10:00 CET")
    tournament = Tournament.objects.get()
    assert tournament.starts_at == datetime(2027, 1, 15, 9, tzinfo=UTC)

    phone.page.goto("/clubs/")
    phone.page.get_by_text("For anyone").click()
    phone.fill("Your nickname", "Sam")
    phone.press("Enter the tournament")
    phone.sees("18:00 JST")
    organiser("#announce").click()
    organiser("[name=text]").fill("Good luck!")
    organiser.press("Post it")
    phone.sees("Good luck!")

    for user in guests(3):
        entrants.enter(tournament, user)
    go_to(clock, 2027, 1, 15, 9)
    phone.wait_until_live()
    assert tournament.tables.get().match.room.code in phone.page.url
