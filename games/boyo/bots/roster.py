"""BOYO's opponents. Changing one's traits means measuring two shares again: see docs/bots.md."""

from msgspec.structs import replace

from games.boyo.bots import habits
from games.boyo.bots.player import LEVELS
from games.engine.bots import CASUAL, EXPERT, REGULAR
from games.engine.opponents import Opponent, Roster
from games.engine.text import gettext_noop

_CASUAL, _REGULAR = LEVELS[CASUAL], LEVELS[REGULAR]

ROSTER = Roster(
    opponents=(
        Opponent(
            "Pip", replace(_CASUAL, memory=0.5, mistakes=0.4, habit=habits.KEEPS_DRAWS), face="pip"
        ),
        Opponent("Doze", replace(_CASUAL, memory=0.7, habit=habits.MISSES_TAPS), 0.4, "doze"),
        Opponent("Dash", replace(_CASUAL, habit=habits.CALLS_EARLY), 0.4, "dash"),
        Opponent("Casual", _CASUAL, 0.4),
        Opponent(
            "Muddle", replace(_REGULAR, habit=habits.FORGETS_SWAPS, habit_rate=0.5), 0.4, "muddle"
        ),
        Opponent("Magpie", replace(_REGULAR, habit=habits.TAKES_DISCARDS), 0.4, "magpie"),
        Opponent("Regular", _REGULAR, 0.4),
        Opponent("Expert", LEVELS[EXPERT], 0.297),
    ),
    habits=habits.HABITS,
    lines={
        CASUAL: gettext_noop("Plays on instinct, forgets cards, and never looks at what you do."),
        REGULAR: gettext_noop("Forgets nothing, and calls at 5 points or with a clear lead."),
        EXPERT: gettext_noop("Reads your moves, thinks ahead, and gambles when it is behind."),
    },
)
