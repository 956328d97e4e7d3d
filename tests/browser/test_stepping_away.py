"""Calls and notices for people who are on another page."""

from django.db import transaction
from playwright.sync_api import expect

from games.matchmaking.services import tickets
from tests.browser.fit import clashes
from tests.support.cast import lobby
from tests.support.groups import finish_round, guests, next_round, rooms, started


def test_a_replay_opened_in_the_break_calls_you_to_your_table(visit, mina, otto, clock):
    tournament, you = started(mina, [otto, *guests(3)]), visit(otto)
    match = rooms(tournament)[0].match
    with transaction.atomic():
        finish_round(tournament)
    you.page.goto(f"{match.get_absolute_url()}replay/")
    title = you.page.title()
    next_round(tournament, clock)
    expect(you.page).to_have_title("● Your table is playing")
    you.press("Not now")
    expect(you("#tournament-call")).to_be_hidden()
    expect(you.page).to_have_title(title)
    you.page.goto("/")
    you.press("Go to your table")
    you.wait_until_live()
    assert you.page.url.endswith(rooms(tournament)[0].get_absolute_url())


def test_starting_a_match_with_a_friend_says_that_you_left_the_queue(visit, mina, otto):
    tickets.join(mina, ["boyo"], [])
    you = visit(mina, lobby("boyo", mina, otto))
    you.sees("Finding a game")
    you.press("Start match")
    you.sees("You left the queue")
    assert clashes(you) == []
