import re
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
from games.engine.comparison import chance_of_winning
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


def test_a_missed_tap_opens_on_the_discard_that_it_matched():
    moves = "0 draw; 0 discard; 0 end_turn; 1 draw; 1 discard"
    record = boyo("2S 8S 3S 4S", THEIRS, "JC 8C QC", moves)
    [remark] = [each for each in review(record) if each.kind == "missed_tap"]
    assert (remark.move, remark.cost, remark.better) == (FIRST + 2, 8, Move("tap", 0, 1))
    assert history_of(record, GAMES, 0, 0).moves[remark.move].view.discard == parse_card("8C")
    advice = worded(remark)
    assert re.fullmatch(r"Missed tap · chance of winning −\d+%", advice.heading)
    assert (advice.position, advice.better) == (remark.move, "Better: Tap spot 2")
    assert advice.reason == "You saw the 8 in spot 2, and it matches the discard."
    assert set(advice.cards) == {"discard", "spot-0-1"}


def test_a_missed_tap_opens_no_earlier_than_its_card_was_seen():
    record = boyo("2S 3S 8S 4S", THEIRS, "8C 7C", "0 draw; 0 peek_own 2; 0 discard")
    assert [each.move for each in review(record) if each.kind == "missed_tap"] == [FIRST + 2]


def first_turn(seats, rounds, moves):
    """Seat 0 holds 23 points, has seen 11 of them, and would draw a queen."""
    hands = ["6S 5S 4S 8S", THEIRS, "2D 8D JD 5C", "3C 6C 10C AD"][:seats]
    opening = "; ".join(f"{seat} peek 0; {seat} peek 1; {seat} ready" for seat in range(seats))
    record = written(BOYO, hands, "JC QD", f"{opening}; {moves}")
    return replace(record, options={"rounds": rounds})


@pytest.mark.parametrize(("seats", "rounds"), [(2, 1), (2, 3), (4, 1), (4, 3)])
def test_calling_on_23_points_outranks_a_queen_not_kept(seats, rounds):
    faults = review(first_turn(seats, rounds, "0 draw; 0 discard; 0 call"))
    assert topics("boyo", map(worded, faults), most=5)[0].heading.startswith("Early call")


def test_a_mistake_costs_less_chance_in_a_longer_match_and_is_still_named():
    [short], [long] = (review(first_turn(4, rounds, "0 call")) for rounds in (1, 20))
    assert short.chance > 2 * long.chance > 0


def test_a_blunder_in_a_match_that_is_lost_is_named_and_costs_no_chance():
    history = history_of(boyo("AS QS 3S 4S", THEIRS, "JC KH", "0 draw; 0 discard"), GAMES, 0, 0)
    lost = replace(history, options={"rounds": 2}, scores=((90, 0),))
    [fault] = Assessment.of(list(BOYO.coach.review(lost, 0))).faults
    assert worded(fault).heading == "Missed swap · chance of winning hardly changed"


@pytest.mark.parametrize(
    ("standings", "drift", "chance"),
    [((3, 2, 1), 0, 1), ((3, 3, 1), 0, 0.5), ((2, 3, 1), 0, 0), ((0, 0, 0, 0), 5, 0.25)],
)
def test_a_chance_is_exact_once_the_match_is_over(standings, drift, chance):
    assert chance_of_winning(0, standings, drift) == chance


def test_a_review_is_the_same_whatever_the_hidden_cards_were():
    moves = "0 tap 2; 0 draw; 0 swap 0; 0 call"
    one = review(boyo("AS 2S 3S 4S", THEIRS, "JC 5D QD", moves))
    assert one
    assert one == review(boyo("AS 2S KH 9S", "KD AH AC 2C", "JC 6D QD", moves))


def test_a_match_that_was_never_seen_is_not_a_missed_tap():
    assert review(boyo("2S 3S 4S 8S", THEIRS, "8C AC", "0 draw; 0 swap 2")) == []


@pytest.mark.parametrize(
    ("rest", "moves", "title", "better"),
    [
        ("JC KH", "0 draw; 0 discard", "Missed swap", "Swap the red king into"),
        ("JC QC", "0 draw; 0 swap 0", "Wrong spot", "Swap the queen into"),
        ("KD", "0 draw", "Missed discard", "Take the red king into"),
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


def test_an_unused_peek_costs_the_same_whether_or_not_the_rivals_have_peeked_yet():
    hands = ["6S 5S 4S 8S", THEIRS, "2D 8D JD 5C", "3C 6C 10C AD"]
    peeks = "; ".join(f"{seat} peek 0; {seat} peek 1" for seat in (1, 2, 3))
    [first], [last] = (
        review(replace(written(BOYO, hands, "JC", moves), options={"rounds": 1}))
        for moves in ("0 ready", f"{peeks}; 0 ready")
    )
    assert first.chance == pytest.approx(last.chance, abs=0.05)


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
    assert advice.heading.startswith("Missed trick · chance of winning −")
    assert (advice.played, advice.cards) == (
        "Your move: Play the 2 of spades",
        ("card-2S", "card-10S"),
    )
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
    assert not any("None" in worded(each, game).reason.replace("None of", "") for each in remarks)


def test_a_later_round_is_reviewed_on_its_own():
    blunder = boyo("2S 3S 4S 8S", THEIRS, "8C", "0 tap 0")
    quiet = boyo("2S 3S 4S 8S", THEIRS, "8C", "0 call auto; 1 draw; 1 discard; 1 end_turn; reveal")
    record = replace(blunder, rounds=quiet.rounds + blunder.rounds)
    assert review(record) == []
    assert [(r.round, r.move) for r in review_round(record, GAMES, 0, 1).faults] == [(1, FIRST)]
    with pytest.raises(BadRecord, match="no round 3"):
        review_round(record, GAMES, 0, 2)


def test_a_repeated_fault_is_said_once_and_ranked_by_its_total():
    tap = Remark(round=0, move=0, kind="blind_tap")
    remarks = [replace(tap, chance=percent / 100, move=percent) for percent in (4, 5, 3)]
    remarks.append(replace(tap, kind="late_call", chance=0.09))
    remarks.append(replace(tap, kind="early_call", chance=0.02, cost=30))
    first, second = topics("boyo", map(worded, remarks), most=2)
    assert (first.heading, second.heading) == (
        "Blind tap, 3 times · chance of winning −12%",
        "Late call · chance of winning −9%",
    )
    assert [each.position for each in first.remarks] == [5, 4, 3]
    [twice] = topics("boyo", map(worded, [*remarks[:2], *remarks[:2]]), most=1)
    assert twice.other_places == [(0, 4)]


@pytest.mark.parametrize(
    ("severities", "percent"), [([], 100), ([1], 87), ([1, 2], 68), ([0.01], 99)]
)
def test_accuracy_is_the_average_mark(severities, percent):
    faults = [Verdict(Remark(round=0, move=0), each) for each in severities]
    verdicts = [*faults, *[Verdict()] * (4 - len(severities))]
    assert accuracy([Assessment.of(verdicts[:1]), Assessment.of(verdicts[1:])]) == percent
    assert accuracy([Assessment.of([])]) is None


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
        ("", "0 draw", "Draw a card. As far as you know, none of your cards counts more than"),
        ("0 draw", "0 swap 1", "Swap it into spot 2. In spot 2, the 3 costs less than the queen."),
        ("0 draw; 0 swap 1", "0 end_turn", "End your turn. Your cards add up to about 17, and"),
    ],
)
def test_a_hint_says_why(moves, hinted, words):
    history = history_of(boyo("2S QS 3S 4S", THEIRS, "JC 3H", moves), GAMES, 0, 0)
    reason = BOYO.coach.why(history, move(hinted))
    assert word_hint("boyo", move(hinted), reason, ["Al", "Jo"]).startswith(f"Hint: {words}")


def test_a_middling_card_is_not_said_to_keep_the_high_ones():
    hands = [
        "7S AS KS 2H 6H 10H QH 3D 7D JD 4C 8C QC",
        "2S 6S 8S 9S 3H JH AH 4D 8D QD 5C 9C KC",
        "JS 4S 3S 4H 8H KH 5D 9D KD 2C 6C 10C AC",
        "QS 10S 5S 7H 5H 9H 2D 6D 10D AD 3C 7C JC",
    ]
    history = history_of(written(BOINK, hands, "", "0 play 7S"), GAMES, 1, 0)
    moves = [move(f"1 play {card}") for card in ("2S", "6S", "8S")]
    assert [word_hint("boink", each, BOINK.coach.why(history, each), []) for each in moves] == [
        "Hint: Play the 2 of spades. A rival could still beat or Boink the 9 of spades. Playing "
        "the 2 of spades keeps the 9 of spades for later.",
        "Hint: Play the 6 of spades.",
        "Hint: Play the 8 of spades. Playing the 8 of spades puts you ahead in the trick.",
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("seed", seeds(quick=2, long=100))
def test_any_legal_move_has_a_whole_reason_under_any_rules(game, seed):
    random, names = Random(seed), ["Al", "Jo", "Bo"]
    table = dealt(game.key, 3, Shuffle(str(seed)), **house_rules(game, random))
    for _match, step in islice(random_play(table.match, random), 50):
        played = step.event.move
        if played.seat is not None and not getattr(step.event, "is_wrong_tap", False):
            why = game.coach.why(playback.history(table, played.seat), played)
            assert "None" not in word_hint(game.key, played, why, names).replace("None of", "")
        table = table.replay(Entry(table.number + 1, played, 0))
