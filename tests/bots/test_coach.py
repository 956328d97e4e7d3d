from itertools import islice
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.catalog import GAMES
from games.coach.screens.advice import topics, word_credit, word_hint, word_remark
from games.engine import playback
from games.engine.acts import Entry
from games.engine.analysis import history_of, review_round
from games.engine.cards import parse_card
from games.engine.coach import Assessment, Remark, Verdict, accuracy
from games.engine.moves import Move
from games.engine.record import BadRecord, replay
from games.engine.shuffle import Shuffle
from tests.bots.rounds import (
    BOINK,
    BOYO,
    OPENING,
    boyo,
    deal,
    moves_of,
    random_play,
    record_of,
    written,
)
from tests.support.cast import move
from tests.support.positions import dealt
from tests.support.sweeps import house_rules, seeds

THEIRS = "9H 7H 4H 6H"
FIRST = OPENING.count(";") + 1  # The number of the first move after the opening.

BOINK_HANDS = [
    "AS 9S 4S 2H 6H 10H QH 3D 7D JD 4C 8C QC",
    "KS 8S 3S 3H 7H JH AH 4D 8D QD 5C 9C KC",
    "JS 7S 6S 4H 8H KH 5D 9D KD 2C 6C 10C AC",
    "QS 10S 5S 2S 5H 9H 2D 6D 10D AD 3C 7C JC",
]


def review(record, seat=0):
    return review_round(record, GAMES, seat, 0).faults


def worded(remark, game=BOYO):
    return word_remark(game.key, remark, ["Al", "Jo", "Bo", "Cy"])


def test_a_missed_tap_is_found_where_the_chance_ended():
    [remark] = review(boyo("2S 8S 3S 4S", THEIRS, "8C AC", "0 draw; 0 swap 2"))
    assert remark == Remark(
        round=0,
        move=FIRST + 1,
        kind="missed_tap",
        cost=8,
        better=Move("tap", 0, 1),
        spot=1,
        held=parse_card("8S"),
    )
    advice = worded(remark)
    assert (advice.heading, advice.better) == ("Missed tap · about 8 points", "Better: Tap spot 2")
    assert advice.reason.startswith("You had seen the 8 in spot 2, and could have tapped it.")


def test_a_match_that_was_never_seen_is_not_a_missed_tap():
    assert review(boyo("2S 3S 4S 8S", THEIRS, "8C AC", "0 draw; 0 swap 2")) == []


@pytest.mark.parametrize(
    ("rest", "moves", "title", "better"),
    [
        ("JC KH", "0 draw; 0 discard", "Missed swap", "Swap it into"),
        ("JC QC", "0 draw; 0 swap 0", "Wrong spot", "Swap it into"),
        ("KD", "0 draw", "Missed discard", "Take the discard into"),
        ("JC 2C", "0 draw; 0 swap 2; 0 call", "Early call", "End your turn"),
        ("JC", "0 tap 1", "Wrong tap", "Don’t tap"),
        ("JOKER", "0 tap 0", "Good card tapped", "Don’t tap"),
    ],
)
def test_a_planted_boyo_blunder_is_found(rest, moves, title, better):
    record = boyo("JOKER QS 3S 4S", THEIRS, rest, moves)
    remark = review(record)[-1]
    assert (remark.move, worded(remark).title) == (FIRST + moves.count(";"), title)
    assert worded(remark).better.startswith(f"Better: {better}")


def test_a_blind_tap_is_a_mistake_even_when_it_comes_off():
    [remark] = review(boyo("2S 3S 4S 8S", THEIRS, "8C", "0 tap 3"))
    assert worded(remark).title == "Blind tap"


def test_a_peek_left_unused_is_found():
    [remark] = review(written(BOYO, ["2S 3S 4S 8S", THEIRS], "8C", "0 peek 0; 0 ready"))
    assert (worded(remark).title, worded(remark).better) == (
        "Unused peek",
        "Better: Peek at spot 2",
    )


def test_replacing_an_unseen_card_is_sound_even_if_it_was_a_red_king():
    assert review(boyo("AS 2S KH KD", THEIRS, "JC 3C", "0 draw; 0 swap 2; 0 end_turn")) == []


def test_what_a_timer_did_is_not_held_against_the_player():
    assert review(boyo("JOKER JS 3S 4S", THEIRS, "JC KH", "0 draw auto; 0 discard auto")) == []


def test_a_trick_thrown_away_in_boink_is_found():
    moves = "0 play 4S; 1 play 3S; 2 play 6S; 3 play 2S"
    [remark] = review(written(BOINK, BOINK_HANDS, "", moves), seat=3)
    advice = worded(remark, BOINK)
    assert (remark.move, advice.better) == (3, "Better: Play the 10 of spades")
    assert "trick" in advice.heading.partition("about")[2]
    assert review(written(BOINK, BOINK_HANDS, "", f"{moves} auto"), seat=3) == []


def test_a_sound_boink_move_is_left_alone_though_it_lost_the_trick():
    moves = "0 play 2H; 1 play 3H; 2 play 8H; 3 play 9H"
    record = written(BOINK, BOINK_HANDS, "", moves)
    assert replay(record, GAMES).state.tricks == (0, 0, 0, 1)
    assert review(record, seat=2) == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_careless_round_is_reviewed_in_order_and_without_names(game):
    careless = replace(game.levels["casual"], mistakes=0.7)
    moves = [each.as_json() for each in moves_of(deal(game, 4, "test"), careless)]
    remarks = review(record_of(game, 4, [], moves[:120]))
    assert remarks
    assert [remark.move for remark in remarks] == sorted(remark.move for remark in remarks)
    stored = msgspec.json.encode(remarks)
    assert b" " not in stored  # So neither a name nor a sentence.
    assert msgspec.json.decode(stored, type=list[Remark]) == remarks
    assert not any("None" in str(worded(remark, game)) for remark in remarks)


def test_a_later_round_is_reviewed_on_its_own():
    blunder = boyo("2S 3S 4S 8S", THEIRS, "8C", "0 tap 0")
    quiet = boyo("2S 3S 4S 8S", THEIRS, "8C", "0 call auto; 1 draw; 1 discard; 1 end_turn; reveal")
    record = replace(blunder, rounds=quiet.rounds + blunder.rounds)
    assert review(record) == []
    assert [(r.round, r.move) for r in review_round(record, GAMES, 0, 1).faults] == [(1, FIRST)]
    with pytest.raises(BadRecord, match="no round 3"):
        review_round(record, GAMES, 0, 2)


def test_a_repeated_fault_is_said_once_and_ranked_by_its_total():
    tap = Remark(round=0, move=0, kind="blind_tap", cost=0, spot=0)
    remarks = [replace(tap, cost=cost, move=cost) for cost in (4, 5, 3)]
    remarks += [replace(tap, kind="late_call", cost=9), replace(tap, kind="early_call", cost=2)]
    first, second = topics("boyo", map(worded, remarks), most=2)
    assert (first.heading, second.heading) == (
        "Blind tap, 3 times · about 12 points",
        "Late call · about 9 points",
    )
    assert [each.position for each in first.remarks] == [6, 5, 4]
    [twice] = topics("boyo", map(worded, [*remarks[:2], *remarks[:2]]), most=1)
    assert twice.other_places == [(0, 5)]


@pytest.mark.parametrize(("costs", "percent"), [([], 100), ([2], 87), ([2, 4], 68), ([0.01], 99)])
def test_accuracy_is_the_average_mark(costs, percent):
    faults = [Verdict(Remark(round=0, move=0, kind="", cost=cost)) for cost in costs]
    verdicts = [*faults, *[Verdict()] * (4 - len(costs))]
    assert accuracy([Assessment.of(verdicts[:1], 2), Assessment.of(verdicts[1:], 2)]) == percent
    assert accuracy([Assessment.of([], 2)]) is None


@pytest.mark.parametrize(
    ("rest", "moves", "titles"),
    [
        ("QH", "0 tap 1", ["Good tap"]),
        ("KD", "0 take 1", ["Good swap"]),
        ("4D", "0 tap 3", []),  # It came off, but was a guess.
        ("QH", "0 tap 1 auto", []),
    ],
)
def test_a_good_decision_is_credited(rest, moves, titles):
    found = review_round(boyo("2S QS 3S 4S", THEIRS, rest, moves), GAMES, 0, 0)
    assert [word_credit("boyo", each, ["Al", "Jo"]).title for each in found.credits] == titles


def test_a_trick_that_was_there_to_take_is_credited():
    moves = "0 play 9S; 1 play 3S; 2 play 6S; 3 play 10S"
    [credit] = review_round(written(BOINK, BOINK_HANDS, "", moves), GAMES, 3, 0).credits
    assert word_credit("boink", credit, []).reason == (
        "Nobody can beat or Boink the 10 of spades, so it takes the trick."
    )


@pytest.mark.parametrize(
    ("moves", "hinted", "words"),
    [
        ("", "0 draw", "Draw a card. A new card promises more than the jack on the discard pile."),
        ("0 draw", "0 swap 1", "Swap it into spot 2. In spot 2, the 3 costs less than the queen."),
        ("0 draw; 0 swap 1", "0 end_turn", "End your turn. Your total is about 17 and your best"),
    ],
)
def test_a_hint_says_why(moves, hinted, words):
    history = history_of(boyo("2S QS 3S 4S", THEIRS, "JC 3H", moves), GAMES, 0, 0)
    assert word_hint("boyo", BOYO.coach.why(history, move(hinted)), ["Al", "Jo"]).startswith(
        f"Hint: {words}"
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("seed", seeds(quick=2, long=100))
def test_any_legal_move_has_a_whole_reason_under_any_rules(game, seed):
    random, names = Random(seed), ["Al", "Jo", "Bo"]
    table = dealt(game.key, 3, Shuffle(str(seed)), **house_rules(game, random))
    for _match, step in islice(random_play(table.match, random), 50):
        played = step.event.move
        if played.seat is not None and not getattr(step.event, "is_wrong_tap", False):
            why = game.coach.why(playback.history(table, played.seat), played)
            assert "None" not in word_hint(game.key, why, names).replace("None of", "")
        table = table.replay(Entry(table.number + 1, played, 0))
