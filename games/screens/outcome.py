"""The reasons for an outcome that the totals don't explain, for every page that shows one."""

from collections.abc import Set

from games.engine.outcome import Outcome, Participation
from games.engine.table import Table
from games.engine.text import gettext_noop
from games.language import gettext as _

_VOID = gettext_noop("This match is void: nobody won it, and it counts for nothing.")
_LEFT = gettext_noop("The match was closed, as everyone had left it to stand-ins.")
_PLACED_LAST = {
    Participation.WALKED_OUT: gettext_noop("Whoever walks out of a rated match places last."),
    Participation.ABSENT: gettext_noop(
        "Whoever leaves most of their moves to a stand-in or the timer is absent, and places last."
    ),
}


def reason_for(outcome: Outcome) -> str:
    if outcome.is_void:
        return _(_VOID)
    reasons = (words for each, words in _PLACED_LAST.items() if each in outcome.participation)
    return " ".join(map(_, reasons)) if outcome.places else ""


def why_closed(table: Table, outside_bots: Set[int]) -> str:
    """Empty unless it closed by itself."""
    return _(_LEFT) if table.closed and table.is_left_to_stand_ins(outside_bots) else ""
