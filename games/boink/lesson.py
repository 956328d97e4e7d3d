"""The guided first round of Boink: a Boink, a lead and an overtake, then free play."""

from games.engine.cards import parse_card, parse_cards
from games.engine.lesson import LEARNER as YOU
from games.engine.lesson import Lesson
from games.engine.moves import Move
from games.engine.shuffle import Shuffle

SEATS = 5


def _trick(leader: int, cards: str) -> list[Move]:
    """One card from each seat in turn. A `!` marks a Boink."""
    return [
        Move("boink" if "!" in code else "play", seat % SEATS, card=parse_card(code.strip("!")))
        for seat, code in enumerate(cards.split(), start=leader)
    ]


LESSON = Lesson(
    seats=SEATS,
    first=1,
    options={"rounds": 1, "tokens": 3, "deal": "even", "void_boink": True},
    shuffle=Shuffle(
        "lesson", parse_cards("5S 9S 2S 3S 9D  AC 3C 4C 5C 2C  4H 8H 8D 2H QH  6D 7D 3D 4D AH")
    ),
    moves=(
        *_trick(1, "5S 9S 2S 3S 9D!"),
        *_trick(YOU, "2C AC 3C 4C 5C"),
        *_trick(1, "4H 8H 8D! 2H QH"),
    ),
)
