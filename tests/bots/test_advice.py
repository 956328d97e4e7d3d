"""The coach's sentences are true, and name what a player can see."""

import pytest

from games.boink.bots import mistakes as boink
from games.boink.bots.notes import Notes
from games.boink.bots.reasons import Reasons
from games.boyo.bots import mistakes as boyo_mistakes
from games.catalog import GAMES
from games.coach.screens.advice import word_credit, word_remark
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
    reasons = Reasons(notes.position(history.closing), history.closing, history.moves)
    reason = reasons.why_not(played, better)
    kind = boink.classify(played, better, reason, reasons)
    remark = Remark(round=0, move=0, kind=kind, played=played, better=better, reason=reason)
    return word_remark("boink", remark, NAMES).reason


@pytest.mark.parametrize(
    ("played", "better", "reason"),
    [
        (
            "1 play 8S",
            "1 play 3S",
            "This trick can’t be won with the 8 of spades. "
            "Playing the 3 of spades keeps the 8 of spades for later.",
        ),
        (  # The ace that beats the king would overtake the Boink too.
            "1 play KS",
            "1 boink 9H",
            "A Boink with the 9 of hearts puts you ahead too, "
            "and keeps the king of spades for later.",
        ),
        (
            "1 boink 9H",
            "1 play KS",
            "Playing the king of spades puts you ahead too, and keeps your token.",
        ),
        (
            "1 boink 9H",
            "1 play 3S",
            "A rival could still overtake your Boink with a higher card of the suit led.",
        ),
        (
            "1 play KS",
            "1 play 3S",
            "A rival could still beat the king of spades, as the ace of spades hasn’t been played.",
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
        "You can trade the queen in spot 1 for the red king that Jo has.",
        "Better: Swap your spot 1 with Jo’s spot 3",
    )


def test_tapping_a_red_king_away_is_never_the_reason_to_discard():
    record = boyo("KH AS 3S 4S", "2H 3H 8H 6H", "9C KS", "0 draw; 0 swap 0")
    reasons = [
        word_remark("boyo", r, NAMES).reason for r in review_round(record, GAMES, 0, 0).faults
    ]
    assert reasons
    assert not any("tap" in reason for reason in reasons)


@pytest.mark.parametrize(("game", "kinds"), [("boyo", boyo_mistakes), ("boink", boink)])
def test_every_kind_of_remark_has_a_title_of_its_own(game, kinds):
    remarks = [Remark(round=0, move=0, kind=kind) for kind in (*kinds.Mistake, *kinds.Merit)]
    assert len({word_credit(game, each, NAMES).title for each in remarks}) == len(remarks)


@pytest.mark.parametrize(
    ("cost", "words"),
    [(1.0, "1 trick"), (0.4, "0.4 tricks"), (1.5, "1.5 tricks"), (2.0, "2 tricks")],
)
def test_an_outdated_cost_agrees_with_its_unit(cost, words):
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
