"""The chapters of Learn Boink."""

from games.engine.cards import parse_card, parse_cards
from games.engine.lesson import LEARNER as YOU
from games.engine.lesson import Lesson
from games.engine.moves import Move
from games.engine.options import Options
from games.engine.shuffle import Shuffle

SEATS = 5


def _trick(leader: int, cards: str) -> list[Move]:
    """One card from each seat in turn. A `!` marks a Boink."""
    return [
        Move("boink" if "!" in code else "play", seat % SEATS, card=parse_card(code.strip("!")))
        for seat, code in enumerate(cards.split(), start=leader)
    ]


def _chapter(first: int, cards: str, *tricks: list[Move]) -> Lesson:
    """`cards` are dealt in turn from `first`."""
    options: Options = {"rounds": 1, "tokens": 3, "deal": "even", "void_boink": True}
    moves = tuple(move for trick in tricks for move in trick)
    return Lesson(SEATS, first, options, Shuffle("lesson", parse_cards(cards)), moves)


LESSONS = {
    "first-round": _chapter(
        1,
        "5S 9S 2S 3S 9D  AC 3C 4C 5C 2C  4H 8H 8D 2H QH  6D 7D 3D 4D AH",
        _trick(1, "5S 9S 2S 3S 9D!"),
        _trick(YOU, "2C AC 3C 4C 5C"),
        _trick(1, "4H 8H 8D! 2H QH"),
    ),
    "overtaking": _chapter(
        4,
        "6C 6D 3C JC 2C  3H 9H 2H 7H 7S",
        _trick(4, "6C 6D! 3C JC 2C"),
        _trick(2, "7H 7S! 3H 9H 2H"),
    ),
    # Every card is listed, so that the learner is sure to have no heart.
    "boink-on-boink": _chapter(
        2,
        "10S 10H 4S 10D 2S  4C 5C 6C 3C AC  5D 2H 3H QD 5H  4H 6H 7H 3S 8H  9H JH QH 7S KH  "
        "AH 5S 6S KS 8S  9S JS QS 2D AS  3D 4D 6D 8D 7D  9D JD KD 7C AD  2C 8C 9C JC 10C",
        _trick(2, "10S 10H! 4S 10D! 2S"),
        _trick(YOU, "3C AC 4C 5C 6C"),
        _trick(1, "5H 5D! 2H 3H QD!"),
    ),
}
