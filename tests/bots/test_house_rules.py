"""Bots and the coach play each house rule for what it is."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from games.boyo.bots.outlook import Outlook
from games.boyo.rule_set import RULEBOOK, RuleSet
from games.boyo.ui.advice import instruction
from games.catalog import GAMES
from games.coach.screens.advice import word_remark
from games.engine.analysis import advise, history_of, review_round
from games.engine.arena import seat_bots
from games.engine.bots import LEVELS
from games.engine.lead import lead_of
from games.engine.moves import Move
from tests.bots.rounds import BOYO, boyo, deal, play_politely, random_play, record_of, traits
from tests.support.sweeps import house_rules, seeds

SOUND = ("regular", "expert")
NAMES = ["Al", "Jo", *"CDEFGH"]
# Seat 0 looks at its rival's unseen 8 with a 9, and the rival then draws and discards another 8.
SPIED = "0 draw; 0 peek_rival 1 2; 0 discard; 0 end_turn; 1 draw; 1 discard"


def ruled(record, **options):
    return replace(record, format=2, options={"rounds": 1, **options})


def asked(record, level="regular", **options):
    return advise(ruled(record, **options), GAMES, 0, level, 0)


def spied(mine="AS QS 3S 4S", then=""):
    return boyo(mine, "2H 3H 8H 6H", "5C 9C 8C", f"{SPIED}; {then}")


@pytest.mark.parametrize("level", SOUND)
def test_it_taps_a_rivals_card_and_gives_its_worst(level):
    assert asked(spied(), level) is None
    tap = asked(spied(), level, tap_rivals=True)
    assert tap == Move("tap_rival", 0, 1, 1, 2)
    assert instruction(tap, NAMES) == "Tap Jo’s spot 3, and give your spot 2"


def test_with_one_tap_to_a_discard_it_makes_the_better():
    record = spied("8S QS 3S 4S")
    assert asked(record, tap_rivals=True).do == "tap"
    assert asked(record, tap_rivals=True, taps="first").do == "tap_rival"


@pytest.mark.parametrize("level", SOUND)
def test_it_leaves_a_locked_caller_alone(level):
    assert asked(spied(then="1 call"), level, tap_rivals=True).do == "tap_rival"
    assert asked(spied(then="1 call"), level, tap_rivals=True, lock_caller=True).rival is None


@pytest.mark.parametrize("level", SOUND)
def test_it_forgoes_a_power_to_keep_a_card_that_it_needs(level):
    moves = "0 draw; 0 discard; 0 end_turn; 1 call; 0 draw"
    record = boyo("KS QS 3S 4S", "9H 7H 8H 6H", "5C 6C 7C", moves)
    assert asked(record, level, values="high").do == "peek_own"
    assert asked(record, level, values="high", keep_power_card=False) == Move("swap", 0, 0)


def having_seen_all(hand):
    """Seat 0 may call with these cards, after two turns each."""
    first, second, third, fourth = hand.split()
    lap = "0 end_turn; 1 draw; 1 swap 2; 1 end_turn"
    moves = f"0 draw; 0 swap 2; {lap}; 0 draw; 0 swap 3"
    return boyo(f"{first} {second} JS JH", "9H 7H 8H 6H", f"QC {third} 10C {fourth}", moves)


def test_it_weighs_the_stakes_of_a_call():
    well_ahead = having_seen_all("4S 4H 2D 3C")
    assert asked(well_ahead).do == "end_turn"
    assert asked(well_ahead, call_stakes=True).do == "call"


def test_behind_in_the_last_round_a_gamble_beats_a_sure_small_win():
    def gamble_pays(totals):
        outlook = Outlook(RULEBOOK, 0, totals, rounds=1)
        return (outlook((0, 20)) + outlook((25, 5))) / 2 > outlook((5, 10))

    assert gamble_pays((30, 15))
    assert not gamble_pays((15, 15))


def test_near_the_limit_a_sure_small_loss_beats_a_gamble():
    def gamble_pays(totals):
        outlook = Outlook(RuleSet(limit=100), 0, totals, rounds=10)
        return (outlook((0, 5)) + outlook((12, 5))) / 2 > outlook((8, 5))

    assert gamble_pays((20, 22))
    assert not gamble_pays((90, 92))


@pytest.mark.parametrize(
    ("options", "ahead", "behind"),
    [({"rounds": 2}, (0, 12), (12, 0)), ({"rounds": 20, "limit": 100}, (80, 88), (85, 70))],
)
def test_the_expert_risks_a_call_only_when_the_score_needs_it(options, ahead, behind):
    record = ruled(having_seen_all("4S 4H 5S 3C"), call_stakes=True, **options)
    history = history_of(record, GAMES, 0, 0)

    def ending(totals):
        expert = traits(BOYO, "expert", playouts=400)
        bot = BOYO.bot(history.opening, history.options, expert, 0, (totals,))
        for seen in history.moves:
            bot.witness(seen.event)
        return bot.choose(history.closing, Random(0)).do

    assert (ending(ahead), ending(behind)) == ("end_turn", "call")


@pytest.mark.parametrize(
    ("then", "reason", "better"),
    [
        ("1 end_turn; 0 take 2", "You saw the 8 that Jo has", "Tap Jo’s spot 3, and give"),
        ("0 tap_rival 0 1 2", "The tap is right, but as far as you know", "Tap Jo’s spot 3"),
        ("0 tap_rival 1 1 0", "You haven’t seen that card of Jo’s", "Don’t tap"),
        ("1 end_turn; 0 take 2; 0 tap_rival 1 1 2", "You saw that Jo’s card is", "Don’t"),
    ],
)
def test_the_coach_judges_taps_on_rivals(then, reason, better):
    remarks = review_round(ruled(spied(then=then), tap_rivals=True), GAMES, 0, 0).faults
    advice = word_remark("boyo", remarks[-1], NAMES)
    assert advice.reason.startswith(reason)
    assert advice.better.startswith(f"Better: {better}")


@pytest.mark.parametrize(("taps", "missed"), [("all", True), ("first", False), ("off", False)])
def test_the_coach_blames_nobody_for_a_tap_that_they_could_not_make(taps, missed):
    moves = ("" if taps == "off" else "1 tap 0;") + "0 draw; 0 swap 2"
    record = ruled(boyo("2S 8S 3S 4S", "8H 7H 4H 6H", "8C AC", moves), taps=taps)
    assert any(r.kind == "missed_tap" for r in review_round(record, GAMES, 0, 0).faults) == missed


@pytest.mark.parametrize("seed", seeds(quick=31, long=400))
def test_a_mixed_table_finishes_under_any_rules(seed):
    random = Random(seed)
    seats, options = random.choice(BOYO.seats), house_rules(BOYO, random)
    cast = [*(traits(BOYO, level) for level in reversed(LEVELS)), *BOYO.yardsticks] * 2
    play_politely(deal(BOYO, seats, seed, **options), cast[:seats], random)


@pytest.mark.parametrize("seed", seeds(quick=4, long=200))
def test_a_stand_in_has_a_legal_answer_to_any_history_under_any_rules(seed):
    random = Random(seed)
    match = deal(BOYO, random.choice(BOYO.seats), seed, **house_rules(BOYO, random))
    [bot] = seat_bots(match, [traits(BOYO, "expert", playouts=8)], random)
    for after, step in islice(random_play(match, random), 250):
        bot.witness(step.witnessed(0))
        answer = bot.choose(BOYO.view(after.state, 0), random)
        legal = BOYO.rules.legal_moves(after.state, 0)
        assert answer in legal if answer else 0 not in BOYO.rules.waiting_for(after.state)


@pytest.mark.parametrize("seed", seeds(quick=1, long=60))
def test_any_round_can_be_reviewed_and_charted_under_any_rules(seed):
    random = Random(seed)
    options = house_rules(BOYO, random)
    played = islice(random_play(deal(BOYO, 3, "test", **options), random), 70)
    record = ruled(record_of(BOYO, 3, [], [s.event.move.as_json() for _, s in played]), **options)
    remarks = review_round(record, GAMES, 0, 0).faults
    assert remarks
    worded = [word_remark("boyo", remark, NAMES) for remark in remarks]
    assert not any("None" in f"{a.reason}{a.better}".replace("None of", "") for a in worded)
    assert len(lead_of(record, GAMES, 0).rounds[0].totals) == len(record.rounds[0].moves) + 1
