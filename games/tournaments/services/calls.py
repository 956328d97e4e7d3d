"""Calling entrants to their tables from the site's other pages."""

from typing import NamedTuple

from accounts.models import User
from games.tournaments.models import Entrant, Table, Tournament


class CallStatus(NamedTuple):
    """What a page shows, and polls with, for someone whom a tournament may yet seat."""

    table: Table | None  # Where they should be playing now, unless they have left it.

    @property
    def stamp(self) -> str:
        return str(self.table.pk) if self.table else ""


def watch(user: User, besides: str) -> CallStatus | None:
    """Return the user's status, or `None` after one query if they are in no other tournament.

    `besides` is the path of the tournament that the page belongs to, which needs no call.
    """
    entered = Tournament.objects.filter(entrants__user=user, entrants__status=Entrant.Status.IN)
    unfinished = entered.exclude(status=Tournament.Status.OVER)
    if others := [each for each in unfinished if each.get_absolute_url() != besides]:
        return CallStatus(_table_of(user, others))
    return None


def _table_of(user: User, tournaments: list[Tournament]) -> Table | None:
    playing = Table.objects.in_play().filter(tournament__in=tournaments)
    own = playing.filter(seats__entrant__user=user, match__room__members__user=user)
    return own.select_related("tournament", "match__room").order_by("pk").last()
