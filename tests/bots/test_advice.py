"""The coach's sentences are true, and name what a player can see."""

import pytest

from games.boink.bots import mistakes as boink
from games.boink.bots.notes import Notes
from games.boyo.bots import mistakes as boyo_mistakes
from games.catalog import GAMES
from games.coach.screens.advice import word_remark
from games.engine.analysis import history_of, review_round
from games.engine.cards import parse_card
from games.engine.coach import Remark
from games.screens import cards
from tests.bots.rounds import BOINK, boyo, written
from tests.support.cast import move

NAMES = ["Al", "Jo", "Bo", "Cy"]
HANDS = [
    "9S AS 4S 2H 6H 10H QH 3D 7D JD 4C 8C QC",
    "KS 8S 3S 3H 9H JH AH 4D 8D QD 5C 9C KC",
    "JS 7S 6S 4H 8H KH 5D 9D KD 2C 6C 10C AC",
    "QS 10S 5S 2S 5H 7H 2D 6D 10D AD 3C 7C JC",
]


def boink_reason(moves, played, better):
    played, better = move(played), move(better)
    history = history_of(written(BOINK, HANDS, "", moves), GAMES, played.seat, 0)
    notes = Notes(history.opening, history.options)
    for sight in history.moves:
        notes.witness(sight.event)
    kind = boink.classify(played, better, notes.position(history.closing))
    remark = Remark(round=0, move=0, cost=1, kind=kind, played=played, better=better)
    return word_remark("boink", remark, NAMES).reason


@pytest.mark.parametrize(
    ("played", "better", "reason"),
    [
        (
            "1 play 8S",
            "1 play 3S",
            "It was better to play the 3 of spades, and keep the 8 of spades for a later trick.",
        ),
        (  # The ace that beats the king would overtake the Boink too.
            "1 play KS",
            "1 boink 9H",
            "It was better to Boink with the 9 of hearts, "
            "and keep the king of spades for a later trick.",
        ),
        (
            "1 boink 9H",
            "1 play KS",
            "You could have gone ahead with the king of spades, and kept your token.",
        ),
        (
            "1 boink 9H",
            "1 play 3S",
            "A rival could still overtake your Boink with a higher card of the suit led.",
        ),
        (
            "1 play KS",
            "1 play 3S",
            "A rival could still beat the king of spades, so it was worth keeping.",
        ),
    ],
)
def test_a_boink_reason_fits_the_trick(played, better, reason):
    assert boink_reason("0 play 9S", played, better) == reason


def test_a_boyo_remark_names_the_rival():
    moves = "0 draw; 0 discard; 0 end_turn; 1 take 2; 1 call; 0 draw; 0 discard"
    record = boyo("QS AS 3S 4S", "2H 3H 8H 6H", "9C KH 10C", moves)
    advice = word_remark("boyo", review_round(record, GAMES, 0, 0).faults[-1], NAMES)
    assert (advice.reason, advice.better) == (
        "You could have traded the queen in spot 1 for the red king that you knew Jo had.",
        "Better: Swap your spot 1 with Jo’s spot 3",
    )


def test_tapping_a_red_king_away_is_never_the_reason_to_discard():
    record = boyo("KH AS 3S 4S", "2H 3H 8H 6H", "9C KS", "0 draw; 0 swap 0")
    reasons = [
        word_remark("boyo", r, NAMES).reason for r in review_round(record, GAMES, 0, 0).faults
    ]
    assert reasons
    assert not any("tap" in reason for reason in reasons)


@pytest.mark.parametrize(
    ("game", "kinds", "played"),
    [("boyo", boyo_mistakes.Mistake, "0 swap 1"), ("boink", boink.Mistake, "0 play 9S")],
)
def test_every_kind_of_mistake_has_a_whole_sentence(game, kinds, played):
    facts = {"played": move(played), "better": move(played), "spot": 1, "rival": 1, "estimate": 3}
    for kind in kinds:
        remark = Remark(round=0, move=0, cost=2, kind=kind, card=parse_card("8S"), **facts)
        reason = word_remark(game, remark, NAMES).reason
        assert (reason[0].isupper(), reason[-1], "None" in reason) == (True, ".", False)


@pytest.mark.parametrize(
    ("cost", "words"),
    [(1.0, "1 trick"), (0.4, "0.4 tricks"), (1.5, "1.5 tricks"), (2.0, "2 tricks")],
)
def test_a_cost_agrees_with_its_unit(cost, words):
    play = move("0 play 9S")
    remark = Remark(round=0, move=0, cost=cost, kind="missed_trick", played=play, better=play)
    assert word_remark("boink", remark, NAMES).heading == f"Missed trick · about {words}"


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("QH", ["queen of hearts", "the queen of hearts", "queen", "the queen", "a queen"]),
        ("8C", ["8 of clubs", "the 8 of clubs", "8", "the 8", "an 8"]),
        ("JOKER", ["joker", "the joker", "joker", "the joker", "a joker"]),
    ],
)
def test_a_card_is_spoken(code, forms):
    ways = (cards.name, cards.the_name, cards.rank, cards.the_rank, cards.a_rank)
    assert [way(parse_card(code)) for way in ways] == forms
