from random import Random

import pytest

from games.catalog import GAMES
from games.engine.analysis import advise, history_of
from games.engine.bots import LEVELS
from games.engine.moves import Move
from tests.bots.rounds import BOYO, boyo, traits

SOUND = ("regular", "expert")


def ask(record, contestant, seed=0, asking=0):
    """What a yardstick, or a bot of these traits, does in seat 0."""
    history = history_of(record, GAMES, 0, 0)
    if isinstance(contestant, str):
        bot = BOYO.yardsticks[contestant](history.opening)
    else:
        bot = BOYO.bot(history.opening, history.options, contestant, seed)
    for sight in history.moves:
        bot.witness(sight.event)
    return bot.choose(history.closing, Random(asking))


def a_five_is_thrown(power):
    moves = f"0 draw; 0 discard; 0 end_turn; 1 draw; {power}; 1 swap 1"
    return boyo("5S 2S 3S 4S", "9H 5H 8H 6H", "QC JC 10C", moves)


@pytest.mark.parametrize("level", LEVELS)
def test_it_does_not_tap_a_five_that_a_rival_swapped_away(level):
    alert = traits(BOYO, level, memory=1, mistakes=0)
    assert ask(a_five_is_thrown(""), alert) == Move("tap", 0, 0)
    assert ask(a_five_is_thrown("1 blind_swap 0 0 0"), alert) is None


def test_a_missed_tap_stays_missed_however_often_the_bot_is_asked():
    record, careless = a_five_is_thrown(""), traits(BOYO, "casual", memory=0.7, mistakes=0.3)
    answers = [{ask(record, careless, seed, asking) for asking in range(5)} for seed in range(12)]
    assert all(len(answer) == 1 for answer in answers)
    assert set.union(*answers) == {Move("tap", 0, 0), None}


def test_a_stand_in_does_not_tap_after_three_wrong_taps():
    def after(wrong_taps):
        record = boyo("5S 2S 3S 4S", "9H 7H 8H 6H", "5C", "0 tap 1;" * wrong_taps)
        return advise(record, GAMES, 0, "regular", 0).do

    assert after(2) == "tap"
    assert after(3) != "tap"


@pytest.mark.parametrize("level", SOUND)
def test_it_keeps_a_red_king_that_it_could_tap(level):
    record = boyo("KH 2S 3S 4S", "9H 7H 8H 6H", "KC")
    assert advise(record, GAMES, 0, level, 0).do != "tap"


@pytest.mark.parametrize("level", SOUND)
def test_it_steals_the_red_king_that_the_caller_took(level):
    moves = "0 draw; 0 discard; 0 end_turn; 1 take 2; 1 call; 0 draw"
    record = boyo("QS AS 3S 4S", "2H 3H 8H 6H", "9C KH 10C", moves)
    assert advise(record, GAMES, 0, level, 0) == Move("blind_swap", 0, 0, 1, 2)


@pytest.mark.parametrize("level", LEVELS)
def test_with_no_cards_left_it_calls_or_plays_out_its_turn(level):
    hands, taps = ("5S 5H 5D 5C", "9H 7H 8H 6H"), "0 tap 1; 0 tap 2; 0 tap 3"
    moves = f"0 take 0; {taps}; 0 end_turn; 1 draw; 1 discard; 0 tap 0"
    assert advise(boyo(*hands, "QC QH", f"{moves}; 1 end_turn"), GAMES, 0, level, 0).do == "call"
    drawn = boyo(*hands, "QC QH KS", f"{moves}; 1 call; 0 draw; 0 peek_rival 1 0")
    assert advise(drawn, GAMES, 0, level, 0).do == "discard"


@pytest.mark.parametrize(
    ("hand", "rest", "moves", "plain", "curious"),
    [
        ("9S 2S", "3C", "", Move("take", 0, 0), Move("take", 0, 2)),
        ("9S 2S", "4C", "", Move("draw", 0), Move("draw", 0)),
        ("9S 2S", "4C 8C", "0 draw", Move("swap", 0, 0), Move("swap", 0, 2)),
        ("9S 2S", "4C QC", "0 draw", Move("discard", 0), Move("swap", 0, 2)),
        ("9S 2S", "4C 7C", "0 draw", Move("peek_own", 0, 2), Move("peek_own", 0, 2)),
        ("9S 2S", "2C", "", Move("tap", 0, 1), Move("tap", 0, 1)),
    ],
)
def test_the_yardsticks_play_as_defined(hand, rest, moves, plain, curious):
    record = boyo(f"{hand} JS JH", "9H 7H 8H 6H", rest, moves)
    assert (ask(record, "plain"), ask(record, "curious")) == (plain, curious)


@pytest.mark.parametrize(("card", "move"), [("2C", "call"), ("3C", "end_turn")])
def test_the_plain_yardstick_calls_at_four(card, move):
    moves = "0 take 2; 0 end_turn; 1 draw; 1 discard; 1 end_turn; 0 draw; 0 swap 3"
    record = boyo("AS 2S JS JH", "9H 7H 8H 6H", f"JOKER QC {card}", moves)
    assert ask(record, "plain").do == move
