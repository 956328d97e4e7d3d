"""What the Boink lesson says, and what it points at."""

from games.engine.moves import Move
from games.engine.text import gettext_noop

# One for each move of games/boink/lesson.py, and one for after them.
TIPS: tuple[str, ...] = (
    *[
        gettext_noop(
            "Everyone plays one card, in the suit led if they can. The highest takes the trick."
        )
    ]
    * 4,
    gettext_noop(
        "Match the high card’s rank to steal the trick. Pick your 9 of diamonds, then Boink!"
    ),
    gettext_noop("Stolen, for one token! The winner leads next: pick your 2 of clubs, then Play."),
    *[gettext_noop("A low lead gives a trick away, and saves your good cards.")] * 4,
    *[gettext_noop("The ace took that one. Watch this trick: your rivals have tokens too.")] * 4,
    gettext_noop(
        "A higher card of the suit led overtakes a Boink and takes a token. Play your queen of "
        "hearts."
    ),
    gettext_noop("That’s the whole game. Play out the round: the most tricks win."),
)


def controls_for(move: Move) -> str:
    return f"card-{move.card} act-{move.do}"
