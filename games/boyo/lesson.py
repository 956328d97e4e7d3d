"""The guided first round of BOYO: a peek, a power, a TAP, a swap and the call."""

from games.engine.cards import parse_cards
from games.engine.lesson import LEARNER as YOU
from games.engine.lesson import Lesson
from games.engine.moves import Move
from games.engine.shuffle import Shuffle

RIVAL = 1


LESSON = Lesson(
    seats=2,
    first=YOU,
    options={"rounds": 1, "decks": 1},
    # Hands are dealt in turn: yours is QC 8S AD 2C. Then the first discard, and the draws.
    shuffle=Shuffle("lesson", parse_cards("QC 5D 8S JC AD 4H 2C 6S  JH  7H 8D KH 3H")),
    moves=(
        Move("peek", YOU, 0),
        Move("peek", YOU, 1),
        Move("ready", YOU),
        Move("peek", RIVAL, 0),
        Move("peek", RIVAL, 1),
        Move("ready", RIVAL),
        Move("draw", YOU),
        Move("peek_own", YOU, 2),
        Move("discard", YOU),
        Move("end_turn", YOU),
        Move("draw", RIVAL),
        Move("discard", RIVAL),
        Move("tap", YOU, 1),
        Move("end_turn", RIVAL),
        Move("draw", YOU),
        Move("swap", YOU, 0),
        Move("call", YOU),
    ),
)
