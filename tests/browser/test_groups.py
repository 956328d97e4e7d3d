"""Clubs and tournaments in a browser."""

import re

import pytest
from django.db import transaction
from playwright.sync_api import expect

from accounts.guests import create_guest
from accounts.models import User
from games.tournaments.models import Tournament
from games.tournaments.services import entrants, rounds
from tests.browser.fit import clashes
from tests.browser.person import PHONE
from tests.browser.tours.groups import busy_club
from tests.support.groups import finish_round, guests, next_round, started, tournament_of


def test_a_phone_goes_from_table_to_table_by_itself(visit, mina, clock):
    organiser, phone = visit(mina), visit()
    organiser.page.goto("/tournaments/new/")
    organiser("[name=name]").fill("Cup")
    organiser.page.get_by_label("Rounds of the tournament").select_option("2")
    organiser.page.get_by_label("Final").select_option("No final")
    organiser("[name=game][value=boink]").check()
    organiser("[data-rules-of=boink] summary").click()
    organiser.page.get_by_label("Tokens each").select_option("2")
    organiser.press("Create the tournament")
    phone.page.goto(organiser("#invite-link").input_value())
    phone.fill("Your nickname", "Sam")
    tournament = Tournament.objects.get()
    assert (tournament.game_key, tournament.options["tokens"]) == ("boink", 2)
    for user in guests(3):
        entrants.enter(tournament, user)
    phone.sees("3 players have entered")  # And the nickname is still there.
    phone.press("Enter the tournament")
    organiser.press("Start the tournament")
    phone.wait_until_live()
    first = phone.page.url
    with transaction.atomic():  # In one go, or the phone would linger over each trick.
        finish_round(tournament)
    phone.sees("Tournament standings", "#onward")
    organiser.sees("Round 2 of 2 starts")
    next_round(tournament, clock)
    expect(phone.page).not_to_have_url(first)
    phone.wait_until_live()
    organiser.press("End it early")
    organiser("#confirm-yes").click()
    expect(phone(".podium .step")).to_have_count(3)
    expect(phone.page).to_have_url(re.compile(tournament.slug))


def test_club_and_tournament_pages_fit_the_smallest_screens(visit, mina, otto, jo):
    club, you = busy_club(mina, otto, jo), visit(mina)
    finish_round(tournament := started(mina, User.objects.exclude(pk=mina.pk)))
    pages = ("", "members/", "seasons/1/", "seasons/1/matches/")
    for path in (
        *(club.get_absolute_url() + page for page in pages),
        tournament.get_absolute_url(),
    ):
        you.page.goto(path)
        assert clashes(you) == [], path


@pytest.mark.parametrize("size", [10, 28, 48, 64])
def test_everyone_fits_on_a_television(size, visit, mina):
    tournament = tournament_of(mina, guests(size))
    screen = visit(size={"width": 1920, "height": 1080})
    screen.page.goto(f"{tournament.get_absolute_url()}tv/")
    rounds.start_next(tournament, 0)
    screen.sees("tables are playing")
    boxes = screen("#board li").evaluate_all("rows => rows.map(row => row.getBoundingClientRect())")
    assert len(boxes) == size
    assert all(box["top"] >= 0 and box["bottom"] <= 1080 and box["right"] <= 1920 for box in boxes)
    assert screen("#board").evaluate("board => parseFloat(getComputedStyle(board).fontSize)") > 24


def test_long_names_leave_the_podium_whole(visit, mina):
    people = [create_guest(letter * 20) for letter in "WMQO"]
    finish_round(tournament := started(mina, people, name="W" * 40, round_count=1), dealt=False)
    screen = visit(size={"width": 1920, "height": 1080})
    screen.page.goto(f"{tournament.get_absolute_url()}tv/")

    def boxes(selector):
        return screen(selector).evaluate_all("all => all.map(el => el.getBoundingClientRect())")

    assert all(box["top"] >= 0 and box["bottom"] <= 1080 for box in boxes("#about > *"))
    faces, steps = (
        [box["x"] + box["width"] / 2 for box in boxes(each)] for each in (".step .avatar", ".step")
    )
    assert len(steps) == 3
    assert faces == pytest.approx(steps, abs=1)
    screen.page.set_viewport_size(PHONE)
    screen.page.goto(tournament.get_absolute_url())
    lines = screen(".hint b").evaluate_all("all => all.map(b => b.getClientRects().length)")
    assert lines == [1] * 4  # No number is split.
