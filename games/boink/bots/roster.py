"""Boink's opponents. Changing one's traits means measuring two shares again: see docs/bots.md."""

from msgspec.structs import replace

from games.boink.bots import habits
from games.boink.bots.player import LEVELS
from games.engine.bots import CASUAL, EXPERT, REGULAR
from games.engine.opponents import Opponent, Roster
from games.engine.text import gettext_noop

_CASUAL, _REGULAR = LEVELS[CASUAL], LEVELS[REGULAR]

ROSTER = Roster(
    opponents=(
        Opponent("Pip", replace(_CASUAL, habit=habits.PLAYS_HIGHEST), face="pip"),
        Opponent("Doze", replace(_CASUAL, habit=habits.SAVES_HIGH_CARDS), 0.4, "doze"),
        Opponent("Dash", replace(_CASUAL, habit=habits.BOINKS_AT_ONCE), 0.4, "dash"),
        Opponent("Casual", _CASUAL, 0.4),
        Opponent("Muddle", replace(_REGULAR, habit=habits.LEADS_HIGH), 0.4, "muddle"),
        Opponent("Magpie", replace(_REGULAR, habit=habits.HOARDS_TOKENS), 0.4, "magpie"),
        Opponent("Regular", _REGULAR, 0.4),
        Opponent("Expert", LEVELS[EXPERT], 0.444),
    ),
    habits=habits.HABITS,
    lines={
        CASUAL: gettext_noop("Goes for every trick with its highest card, and forgets to count."),
        REGULAR: gettext_noop("Counts cards, saves its tokens early, and risks them late."),
        EXPERT: gettext_noop("Works out what you hold, and thinks the whole round through."),
    },
)
