"""The guided first round of BOYO: a peek, a power, a TAP, a swap and the call."""

from games.engine.cards import parse_cards
from games.engine.lesson import LEARNER as YOU
from games.engine.lesson import Beat, Lesson
from games.engine.moves import Move
from games.engine.shuffle import Shuffle

RIVAL = 1

_RIVAL_OPENS = "Your rival peeks too. Keep that queen and that 8 in mind."
_RIVAL_MOVES = "Your rival’s turn. Watch the discard pile."

LESSON = Lesson(
    seats=2,
    first=YOU,
    options={"rounds": 1, "decks": 1},
    # Hands are dealt in turn: yours is QC 8S AD 2C. Then the first discard, and the draws.
    shuffle=Shuffle("lesson", parse_cards("QC 5D 8S JC AD 4H 2C 6S  JH  7H 8D KH 3H")),
    beats=(
        Beat(
            Move("peek", YOU, 0),
            "The lowest hand wins, but your cards lie face down. Press card 1 to peek at it.",
            "spot-0-0",
        ),
        Beat(
            Move("peek", YOU, 1),
            "A queen costs 10 points. You get one more peek: press card 2.",
            "spot-0-1",
        ),
        Beat(
            Move("ready", YOU),
            "Remember: a queen in spot 1, an 8 in spot 2. Press READY to hide them.",
            "act-main",
        ),
        Beat(Move("peek", RIVAL, 0), _RIVAL_OPENS),
        Beat(Move("peek", RIVAL, 1), _RIVAL_OPENS),
        Beat(Move("ready", RIVAL), _RIVAL_OPENS),
        Beat(Move("draw", YOU), "Your turn. That jack is no use, so DRAW a card.", "act-main"),
        Beat(
            Move("peek_own", YOU, 2),
            "A drawn 7 has a power. Press Peek at mine, then card 3.",
            "act-peek_own spot-0-2",
        ),
        Beat(
            Move("discard", YOU),
            "An ace: just 1 point. The 7 has done its job, so press DISCARD DRAWN.",
            "act-main",
        ),
        Beat(Move("end_turn", YOU), "Now press END TURN.", "act-main"),
        Beat(Move("draw", RIVAL), _RIVAL_MOVES),
        Beat(Move("discard", RIVAL), _RIVAL_MOVES),
        Beat(
            Move("tap", YOU, 1),
            "An 8, like yours! Shed a match on anyone’s turn: press TAP, then card 2.",
            "act-tap spot-0-1",
        ),
        Beat(Move("end_turn", RIVAL), "Gone! A wrong TAP would have cost you an extra card."),
        Beat(
            Move("draw", YOU),
            "Gone! A wrong TAP would have cost you an extra card. Your turn: DRAW.",
            "act-main",
        ),
        Beat(
            Move("swap", YOU, 0),
            "A red king is worth −2, the best card there is. Press card 1 to replace your queen.",
            "spot-0-0",
        ),
        Beat(
            Move("call", YOU),
            "A red king, an ace and one unknown card: that’s low. Press BOYO to end the round.",
            "act-call",
        ),
    ),
    afterwards="Your rival gets one last turn. Then every card is turned over and counted.",
)
