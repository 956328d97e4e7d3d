from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from config.runtime.hooks import Hook
from games.catalog import GAMES
from games.engine.bots import CASUAL, EXPERT, REGULAR
from games.engine.opponents import FACES
from games.engine.outcome import Participation, Unrated

TIMERS = [(15, _("15 seconds")), (30, _("30 seconds")), (60, _("60 seconds")), (0, _("Off"))]
# Timers of a day or more. The feature that offers them also runs their tables with nobody there.
SLOW_TIMERS = Hook[Sequence[tuple[int, StrOrPromise]]]("slow_timers")
BOT_LEVELS = [(CASUAL, _("casual")), (REGULAR, _("regular")), (EXPERT, _("expert"))]
UNRATED: dict[str, StrOrPromise] = {
    Unrated.FRIENDLY.value: _("Unrated: it wasn’t set up as a rated match."),
    Unrated.UNREGISTERED.value: _(
        "Unrated: a rated match needs a registered person in every seat."
    ),
    Unrated.UNTIMED.value: _("Unrated: a rated match needs a turn timer."),
    Unrated.HOUSE_RULES.value: _("Unrated: only the rulebook’s game is rated."),
    Unrated.SHARED_DEALS.value: _("Unrated: others play the same deals."),
    Unrated.SLOW.value: _("Unrated: only live games are rated."),
    Unrated.SOLO.value: _("A match against bots moves no rating among people."),
    Unrated.STAFF.value: _("Unrated: a moderator stepped in."),
    Unrated.DESERTED.value: _("Unrated: everyone walked out."),
    Unrated.UNFINISHED.value: _("Unrated: it was not finished."),
}
PARTICIPATION: dict[str, StrOrPromise] = {
    Participation.STAND_IN.value: _("stand-in"),
    Participation.ABSENT.value: _("absent"),
    Participation.WALKED_OUT.value: _("walked out"),
}


def timer_choices() -> list[tuple[int, StrOrPromise]]:
    return [*TIMERS, *(each for offered in SLOW_TIMERS for each in offered)]


def unrated_choices() -> list[tuple[str, StrOrPromise]]:
    """A callable, so that rewording one needs no migration."""
    return list(UNRATED.items())


def participation_choices() -> list[tuple[str, StrOrPromise]]:
    return list(PARTICIPATION.items())


def habit_choices() -> list[tuple[str, list[tuple[str, StrOrPromise]]]]:
    """Grouped by game."""
    return [
        (game.name, [(key, _(habit.name)) for key, habit in game.roster.habits.items()])
        for game in GAMES.values()
    ]


def bot_face_choices() -> list[tuple[str, str]]:
    return [(face, face.title()) for face in FACES]


def game_choices() -> list[tuple[str, str]]:
    """A callable, so that adding a game to the catalog needs no migration."""
    return [(game.key, game.name) for game in GAMES.values()]
