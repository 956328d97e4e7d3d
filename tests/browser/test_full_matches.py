"""Two people and bots, from sign-up to rematch."""

import json

import msgspec
import pytest
from playwright.sync_api import expect

from games.catalog import GAMES
from games.engine.record import read_record, replay
from games.matches.services.records import record_of
from games.models import Match
from tests.browser.person import DESKTOP, hurry
from tests.support.cast import PASSWORD


@pytest.mark.parametrize(("game", "rounds", "bots"), [("BOYO", 2, 1), ("Boink", 1, 3)])
def test_a_match_from_sign_up_to_rematch(game, rounds, bots, visit):
    host, friend = visit(size=DESKTOP), visit(has_touch=True)
    host.page.goto("/")
    host.press("Sign up")
    host.fill("Username", "Mina")
    host.fill("Password", PASSWORD)
    host("form").get_by_role("button", name="Sign up").click()
    host.press("Create Online Room")
    host.page.get_by_role("radio", name=game).check()
    host.press("Create room")
    host.wait_until_live()

    friend.page.goto(host("#invite-link").input_value())
    friend.fill("Your nickname", "<i>Zoë</i>")
    friend.press("Take a seat")
    host.sees("<i>Zoë</i>", "#seats")
    host("#match-summary").click()
    host.page.get_by_label("Rounds").select_option(str(rounds))
    host.page.get_by_label("Turn timer").select_option("Off")
    host.press("Close")
    friend.sees("No timer", "#match-summary")
    for seated in range(3, 3 + bots):
        host.press("Add a bot")
        expect(friend("#seats .person")).to_have_count(seated)
    host.press("Start match")

    hurry(lambda: all(person(".result.final").count() for person in (host, friend)), host, friend)
    match = Match.objects.get()
    replayed = replay(read_record(msgspec.json.encode(record_of(match))), GAMES)
    assert (replayed.finished, len(replayed.scores)) == (True, rounds)
    assert "auto" not in json.dumps(msgspec.to_builtins(record_of(match)))
    for person in (host, friend):
        expect(person(".standing.winner")).to_have_count(len(replayed.winners))
        for seat, total in enumerate(replayed.totals):
            expect(person(f"#standing-{seat} > :last-child")).to_contain_text(str(abs(total)))

    host.press("Rematch")
    expect(friend(".result")).to_have_count(0)
    expect(friend(".seat")).to_have_count(2 + bots)
    friend.page.goto("/matches/")
    expect(friend(".list li")).to_have_count(1)


def test_a_newcomers_play_asks_only_for_a_nickname(visit):
    you = visit()
    you.page.goto("/")
    you.press("Play Boink")
    expect(you.page.get_by_role("button", name="Deal the cards")).to_be_in_viewport()
    you.fill("Your nickname", "Jo")
    you.press("Deal the cards")
    you.sees("Trick 1 of 13")


def test_a_guest_who_signs_up_in_the_middle_of_a_match_returns_to_their_cards(visit):
    guest = visit()
    guest.page.goto("/")
    guest.press("Play vs Bots")
    guest.fill("Your nickname", "Jo")
    guest.press("Deal the cards")
    guest.wait_until_live()
    guest.moves(guest.spot(0, 2).click)
    face = guest.spot(0, 2).get_attribute("aria-label")
    guest.press("Menu")
    guest.press("Sign up")
    guest.fill("Username", "Joanna")
    guest.fill("Password", PASSWORD)
    guest.page.keyboard.press("Enter")
    guest.sees("Joanna", ".own")
    expect(guest.spot(0, 2)).to_have_attribute("aria-label", face)
    assert "face down" not in face
