"""What the BOYO lesson says, and what it points at."""

from games.engine.moves import Move
from games.engine.text import gettext_noop

# One for each move of games/boyo/lesson.py, and one for after them.
TIPS: tuple[str, ...] = (
    gettext_noop("The lowest hand wins, but your cards lie face down. Press card 1 to peek at it."),
    gettext_noop("A queen costs 10 points. You get one more peek: press card 2."),
    gettext_noop("Remember: a queen in spot 1, an 8 in spot 2. Press READY to hide them."),
    *[gettext_noop("Your rival peeks too. Keep that queen and that 8 in mind.")] * 3,
    gettext_noop("Your turn. That jack is no use, so DRAW a card."),
    gettext_noop("A drawn 7 has a power. Press Peek at mine, then card 3."),
    gettext_noop("An ace: just 1 point. The 7 has done its job, so press DISCARD DRAWN."),
    gettext_noop("Now press END TURN."),
    *[gettext_noop("Your rival’s turn. Watch the discard pile.")] * 2,
    gettext_noop("An 8, like yours! Shed a match on anyone’s turn: press TAP, then card 2."),
    gettext_noop("Gone! A wrong TAP would have cost you an extra card."),
    gettext_noop("Gone! A wrong TAP would have cost you an extra card. Your turn: DRAW."),
    gettext_noop(
        "A red king is worth −2, the best card there is. Press card 1 to replace your queen."
    ),
    gettext_noop(
        "A red king, an ace and one unknown card: that’s low. Press BOYO to end the round."
    ),
    gettext_noop("Your rival gets one last turn. Then every card is turned over and counted."),
)


def controls_for(move: Move) -> str:
    spot = f"spot-{move.seat}-{move.spot}"
    if move.do in ("peek", "swap"):
        return spot
    if move.spot is not None:
        return f"act-{move.do} {spot}"
    return "act-call" if move.do == "call" else "act-main"
