import msgspec
import pytest
from msgspec.structs import replace

from games.catalog import GAMES
from games.engine.analysis import review_round
from games.engine.cards import parse_card
from games.engine.coach import Remark, costliest
from games.engine.moves import Move
from games.engine.record import BadRecord, replay
from games.screens.advice import word_hint, word_remark
from tests.bots.rounds import BOINK, BOYO, OPENING, boyo, deal, moves_of, record_of, written

THEIRS = "9H 7H 4H 6H"
FIRST = OPENING.count(";") + 1  # The number of the first move after the opening.

BOINK_HANDS = [
    "AS 9S 4S 2H 6H 10H QH 3D 7D JD 4C 8C QC",
    "KS 8S 3S 3H 7H JH AH 4D 8D QD 5C 9C KC",
    "JS 7S 6S 4H 8H KH 5D 9D KD 2C 6C 10C AC",
    "QS 10S 5S 2S 5H 9H 2D 6D 10D AD 3C 7C JC",
]


def review(record, seat=0):
    return review_round(record, GAMES, seat, 0)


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
    moves = [move.as_json() for move in moves_of(deal(game, 4, "test"), careless)]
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
    assert [(r.round, r.move) for r in review_round(record, GAMES, 0, 1)] == [(1, FIRST)]
    with pytest.raises(BadRecord, match="no round 3"):
        review_round(record, GAMES, 0, 2)


def test_the_costliest_remarks_come_first():
    remark = Remark(round=0, move=0, kind="", cost=0)
    remarks = [replace(remark, cost=cost) for cost in (2, 9, 1, 5)]
    assert [remark.cost for remark in costliest(remarks, most=3)] == [9, 5, 2]


@pytest.mark.parametrize(
    ("game", "move", "words"),
    [
        (BOYO, Move("swap", 0, 1), "Swap it into spot 2"),
        (BOYO, Move("blind_swap", 0, 0, 1, 3), "Swap your spot 1 with Jo’s spot 4"),
        (BOINK, Move("play", 0, card=parse_card("9S")), "Play the 9 of spades"),
        (BOINK, Move("boink", 0, card=parse_card("QH")), "Boink with the queen of hearts"),
    ],
)
def test_a_hint_is_worded_for_the_player(game, move, words):
    assert word_hint(game.key, move, ["Al", "Jo"]) == f"Hint: {words}"
