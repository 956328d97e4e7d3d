"""The pages around the table, on the smallest screens and with text at 200%."""

from accounts.models import User
from games.catalog import GAMES
from games.rooms.services import starting
from tests.browser.fit import clashes
from tests.support.bots import online_bot
from tests.support.cast import play_out, table
from tests.support.climb import played
from tests.support.groups import guests, started


def test_the_home_rules_and_offline_pages_fit(visit, mina):
    starting.start_practice(mina, GAMES["boink"], 9, "Expert")
    you = visit(mina, reduced_motion="reduce")
    for path in ("/", "/rules/boyo/", "/rules/boink/", "/offline/", "/learn/"):
        you.page.goto(path)
        assert clashes(you, "header, main") == [], path
    newcomer = visit(reduced_motion="reduce")
    newcomer.page.goto("/")
    assert clashes(newcomer, "header, main") == []


def test_a_long_rated_match_and_its_timeline_fit(visit, mina):
    rival = User.objects.create_user("Bartholomew_the_2nd")
    play_out(room := table("boyo", mina, rival, rated=True, timer=30, rounds=12))
    you = visit(mina)
    for path in ("/", "/matches/", "/profile/", "/leaderboard/"):
        you.page.goto(path)
        assert clashes(you) == [], path
    you.page.goto(room.match.get_absolute_url())
    assert you("#standings thead th").all_inner_texts() == ["Player", "Total", "Rating"]
    assert clashes(you) == []
    you.page.goto(f"{room.match.get_absolute_url()}replay/?round=6&move=2")
    assert clashes(you, ".bar, #views, .controls") == []
    for sheet in ("#moments", "#happened"):
        you(sheet).evaluate("sheet => sheet.showPopover()")
        assert clashes(you, sheet) == []


def test_the_climb_fits(visit, mina):
    challenge = played(mina)
    you = visit(mina)
    for path in ("/climb/", f"/climb/boink/{challenge.opponent_id}/", "/profile/"):
        you.page.goto(path)
        assert clashes(you) == [], path


def test_the_next_opponents_line_is_not_squeezed_beside_its_button(visit, mina):
    you = visit(mina)
    you.page.goto("/climb/")
    line, button = (you(f".offer {each}").bounding_box() for each in (".hint", ".button"))
    assert button["y"] >= line["y"] + line["height"]


def test_the_pages_for_outside_bots_fit(visit, mina):
    online_bot("Bartholomew_the_2nd", mina).ratings.create(game_key="boyo")
    you = visit(mina)
    you.page.goto("/ladder/")
    assert clashes(you) == []
    you.page.goto("/accounts/bots/")
    you.fill("A new bot’s name", "Robo")
    you.press("Make a bot")
    you.sees("Copy it now")
    assert clashes(you) == []


def test_a_wide_tournament_page_gives_each_part_its_own_place(visit, mina):
    people = guests(4)
    tournament = started(mina, people)
    you = visit(people[0], size={"width": 1280, "height": 800})
    you.page.goto(tournament.get_absolute_url() + "?stay")
    lead, fold, aside = (you(each).bounding_box() for each in ("#lead", "main .fold", "#aside"))
    assert fold["y"] >= lead["y"] + lead["height"]
    assert fold["x"] + fold["width"] <= aside["x"]
