"""BOYO's opponents. Changing one's traits means measuring two shares again: see docs/bots.md."""

from msgspec.structs import replace

from games.boyo.bots import habits
from games.boyo.bots.player import LEVELS
from games.engine.bots import CASUAL, EXPERT, REGULAR
from games.engine.opponents import Opponent, Roster
from games.engine.text import gettext_noop

_CASUAL, _REGULAR = LEVELS[CASUAL], LEVELS[REGULAR]
_PIP = replace(_CASUAL, memory=0.65, mistakes=0.3, boldness=0.7, habit=habits.KEEPS_DRAWS)
_DOZE = replace(_CASUAL, memory=0.8, mistakes=0.2, habit=habits.MISSES_TAPS, habit_rate=0.6)
_DASH = replace(_CASUAL, memory=0.8, mistakes=0.2, habit=habits.CALLS_EARLY)
_MAGPIE = replace(_REGULAR, memory=0.92, mistakes=0.08, habit=habits.TAKES_DISCARDS)
_MUDDLE = replace(_REGULAR, habit=habits.FORGETS_SWAPS, habit_rate=0.45)

ROSTER = Roster(
    opponents=(
        Opponent("Pip", _PIP, face="pip"),
        Opponent("Doze", _DOZE, share=0.46, face="doze"),
        Opponent("Dash", _DASH, share=0.382, face="dash"),
        Opponent("Casual", _CASUAL, share=0.374),
        Opponent("Magpie", _MAGPIE, share=0.366, face="magpie"),
        Opponent("Muddle", _MUDDLE, share=0.405, face="muddle"),
        Opponent("Regular", _REGULAR, share=0.352),
        Opponent("Expert", LEVELS[EXPERT], share=0.297),
    ),
    habits=habits.HABITS,
    lines={
        CASUAL: gettext_noop("Plays on instinct, forgets cards, and never looks at what you do."),
        REGULAR: gettext_noop("Forgets nothing, and calls at 5 points or with a clear lead."),
        EXPERT: gettext_noop("Reads your moves, thinks ahead, and gambles when it is behind."),
    },
)
