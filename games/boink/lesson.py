"""The guided first round of Boink: a Boink, a lead and an overtake, then free play."""

from games.engine.cards import parse_card, parse_cards
from games.engine.lesson import LEARNER as YOU
from games.engine.lesson import Beat, Lesson
from games.engine.moves import Move
from games.engine.shuffle import Shuffle


def _rivals(say: str, cards: str) -> list[Beat]:
    """One card from each rival in turn. A `!` marks a Boink."""
    return [
        Beat(Move("boink" if "!" in code else "play", seat, card=parse_card(code.strip("!"))), say)
        for seat, code in enumerate(cards.split(), start=1)
    ]


def _you(do: str, code: str, say: str) -> Beat:
    return Beat(Move(do, YOU, card=parse_card(code)), say, f"card-{code} act-{do}")


LESSON = Lesson(
    seats=5,
    first=1,
    options={"rounds": 1, "tokens": 3, "deal": "even", "void_boink": True},
    shuffle=Shuffle(
        "lesson", parse_cards("5S 9S 2S 3S 9D  AC 3C 4C 5C 2C  4H 8H 8D 2H QH  6D 7D 3D 4D AH")
    ),
    beats=(
        *_rivals(
            "Everyone plays one card, in the suit led if they can. The highest takes the trick.",
            "5S 9S 2S 3S",
        ),
        _you(
            "boink",
            "9D",
            "Match the high card’s rank to steal the trick. Pick your 9 of diamonds, then Boink!",
        ),
        _you(
            "play",
            "2C",
            "Stolen, for one token! The winner leads next: pick your 2 of clubs, then Play.",
        ),
        *_rivals("A low lead gives a trick away, and saves your good cards.", "AC 3C 4C 5C"),
        *_rivals(
            "The ace took that one. Watch this trick: your rivals have tokens too.", "4H 8H 8D! 2H"
        ),
        _you(
            "play",
            "QH",
            "A higher card of the suit led overtakes a Boink and takes a token. "
            "Play your queen of hearts.",
        ),
    ),
    afterwards="That’s the whole game. Play out the round: the most tricks win.",
)
