"""What the table and its replay show follows the rules in force."""

import re
from random import Random

import pytest

from games.catalog import GAMES
from games.matches.services import log
from tests.support.cast import play_out, stacked, table
from tests.support.pages import act
from tests.support.sweeps import house_rules, preset, seeds

BOYO = GAMES["boyo"]
CAMBIO, RACE = preset(BOYO, "cambio"), preset(BOYO, "race")
DEAL = stacked("QC 8S AD 2C", "5D JC 4H 6S", then="JH QH 5C")
TURN = "0 draw, 0 discard, 0 end_turn"


@pytest.fixture
def page(mina, otto, client_of):
    def after(played, **rules):
        room = table("boyo", mina, otto, deal=DEAL, played=f"0 ready, 1 ready, {played}", **rules)
        return client_of(mina).get(room.get_absolute_url()).text

    return after


@pytest.mark.parametrize(
    ("rules", "points", "powers", "buttons"),
    [
        ({}, "10", [], ["tap"]),
        (CAMBIO, "10", ["blind_swap"], ["blind_swap", "tap", "tap_rival"]),
        (RACE, "12", ["blind_swap"], ["blind_swap"]),
    ],
)
def test_a_drawn_queen_and_the_buttons_beside_it(rules, points, powers, buttons, page):
    text = page("0 draw", **rules)
    drawn = text[text.index('id="drawn"') : text.index('id="discard"')]
    assert (re.findall(r"<i>(.*?)</i>", drawn), re.findall(r"mark (\w+)", drawn)) == (
        [points],
        powers,
    )
    assert re.findall(r'id="act-(\w+)"', text) == [*buttons, "main", "call"]


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        (
            {},
            ["Red kings count −2", "Jokers count −1", "TAP, at any time"],
            ["TAP RIVAL", "differ"],
        ),
        (CAMBIO, ["Jokers count 0", "7 or 8", "TAP RIVAL", "cards are locked, and"], ["−2"]),
        (RACE, ["queens 12", "To 100", "10 extra"], ["Jokers count", "TAP, at", "rJOKER"]),
    ],
)
def test_the_guide_and_the_prompts(rules, said, unsaid, page):
    text = page("0 draw, 0 discard", **rules)
    assert [words for words in said + unsaid if words in text] == said


def test_a_lost_call_says_why_it_scored_more(page):
    text = page(f"{TURN}, 1 call, {TURN}, reveal", call_stakes=True)
    assert ("called and lost: +10" in text, 'data-count="35"' in text) == (True, True)


def test_a_match_that_reaches_the_limit_says_so(mina, otto, client_of):
    room = table("boyo", mina, otto, **RACE)
    highest = max(play_out(room).match.totals)
    text = client_of(mina).get(room.get_absolute_url()).text
    assert f"The limit was 100, and the highest total is {highest}." in text


def test_what_i_knew_follows_a_card_that_was_given_away(mina, otto, client_of):
    played = "0 peek 0, 0 ready, 1 ready, 0 tap_rival 0 1 1"
    room = table("boyo", mina, otto, deal=DEAL, played=played, rounds=1, **CAMBIO)
    play_out(room)
    text = client_of(mina).get(f"{room.match.get_absolute_url()}replay/?move=4&view=knew").text
    assert re.search(r'id="spot-1-1"[^>]*aria-label="Spot 2, queen of clubs', text)


@pytest.mark.parametrize("seed", seeds(quick=2, long=60))
@pytest.mark.slow
def test_every_screen_of_a_random_round_can_be_drawn(seed, mina, client_of):
    random, client = Random(seed), client_of(mina)
    options = house_rules(BOYO, random) | {"tap_rivals": True, "rounds": 1}
    room = table("boyo", mina, bots=2, played="0 ready, 1 ready, 2 ready", **options)
    for number in range(30):
        current = log.load(room.match)
        legal = [m for seat in range(3) for m in BOYO.rules.legal_moves(current.match.state, seat)]
        legal = [m for m in legal if m.do != "call" and current.view(m.seat).may(m.do)]
        do = random.choice(sorted({each.do for each in legal}))
        log.append(room.match, random.choice([each for each in legal if each.do == do]))
        if number % 10 == 0:
            assert act(client, room, "hint").status_code == 200
        assert "None" not in client.get(room.get_absolute_url()).text
    play_out(room)
    for view in ("saw", "knew", "all"):
        replay = client.get(f"{room.match.get_absolute_url()}replay/?move=30&view={view}")
        assert (replay.status_code, "None" in replay.text) == (200, False)
