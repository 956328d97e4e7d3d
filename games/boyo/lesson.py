"""The chapters of Learn BOYO. Hands are dealt in turn; then come the discard and the draws."""

from games.engine.cards import parse_cards
from games.engine.lesson import LEARNER as YOU
from games.engine.lesson import Lesson
from games.engine.moves import Move
from games.engine.shuffle import Shuffle

RIVAL = 1

_OPENING = tuple(
    move
    for seat in (YOU, RIVAL)
    for move in (Move("peek", seat, 0), Move("peek", seat, 1), Move("ready", seat))
)
_RIVAL_THROWS = Move("draw", RIVAL), Move("discard", RIVAL)


def _chapter(cards: str, *moves: Move, set_up: int = len(_OPENING)) -> Lesson:
    shuffle = Shuffle("lesson", parse_cards(cards))
    return Lesson(2, YOU, {"rounds": 1, "decks": 1}, shuffle, (*_OPENING, *moves), set_up)


LESSONS = {
    "first-round": _chapter(
        "QC 5D 8S JC AD 4H 2C 6S  JH  7H 8D KH 3H",
        Move("draw", YOU),
        Move("peek_own", YOU, 2),
        Move("discard", YOU),
        Move("end_turn", YOU),
        *_RIVAL_THROWS,
        Move("tap", YOU, 1),
        Move("end_turn", RIVAL),
        Move("draw", YOU),
        Move("swap", YOU, 0),
        Move("call", YOU),
        set_up=0,
    ),
    "discard": _chapter(
        "QC 5D 8S 3C 6D 4H 5C 6S  2H  JD 3H",
        Move("take", YOU, 0),
        Move("end_turn", YOU),
        *_RIVAL_THROWS,
        Move("end_turn", RIVAL),
        Move("draw", YOU),
        Move("swap", YOU, 1),
    ),
    "nine-and-ten": _chapter(
        "QC 5D 3S 4C 6D AS 5C 6S  8H  9H JD 10D",
        Move("draw", YOU),
        Move("peek_rival", YOU, None, RIVAL, 2),
        Move("discard", YOU),
        Move("end_turn", YOU),
        *_RIVAL_THROWS,
        Move("end_turn", RIVAL),
        Move("draw", YOU),
        Move("blind_swap", YOU, 0, RIVAL, 2),
        Move("discard", YOU),
    ),
    "black-king": _chapter(
        "2C 5D 3S 4C JD 6H 5C JOKER  8H  KS",
        Move("draw", YOU),
        Move("peek_own", YOU, 2),
        Move("peek_rival", YOU, None, RIVAL, 3),
        Move("blind_swap", YOU, 2, RIVAL, 3),
        Move("discard", YOU),
    ),
    "wrong-tap": _chapter(
        "8S 5D 6D 4C 2D 3H 5C AS  9C  QH 8H",
        Move("tap", YOU, 1),
        Move("draw", YOU),
        Move("discard", YOU),
        Move("tap", YOU, 0),
    ),
}
