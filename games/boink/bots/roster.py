"""Boink's opponents. Changing one's traits means measuring two shares again: see docs/bots.md."""

from msgspec.structs import replace

from games.boink.bots import habits
from games.boink.bots.player import LEVELS
from games.engine.bots import CASUAL, EXPERT, REGULAR
from games.engine.opponents import Opponent, Roster
from games.engine.text import gettext_noop

_CASUAL, _REGULAR = LEVELS[CASUAL], LEVELS[REGULAR]
_PIP = replace(_CASUAL, habit=habits.PLAYS_HIGHEST)
_DOZE = replace(_CASUAL, habit=habits.WASTES_CARDS, habit_rate=0.65)
_MAGPIE = replace(_REGULAR, mistakes=0.25, boldness=0.8, habit=habits.HOARDS_TOKENS, habit_rate=0.8)
_MUDDLE = replace(_REGULAR, habit=habits.LEADS_HIGH, habit_rate=0.4)

ROSTER = Roster(
    opponents=(
        Opponent("Pip", _PIP, face="pip"),
        Opponent("Doze", _DOZE, share=0.445, face="doze"),
        Opponent("Casual", _CASUAL, share=0.47),
        Opponent("Magpie", _MAGPIE, share=0.375, face="magpie"),
        Opponent("Muddle", _MUDDLE, share=0.349, face="muddle"),
        Opponent("Regular", _REGULAR, share=0.331),
        Opponent("Expert", LEVELS[EXPERT], share=0.444),
    ),
    habits=habits.HABITS,
    lines={
        CASUAL: gettext_noop("Goes for every trick with its highest card, and forgets to count."),
        REGULAR: gettext_noop("Counts cards, saves its tokens early, and risks them late."),
        EXPERT: gettext_noop("Works out what you hold, and thinks the whole round through."),
    },
)
