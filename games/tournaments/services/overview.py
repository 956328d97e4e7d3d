"""The tournaments that wait for a person, read in a fixed number of queries."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from accounts.models import User
from games.models import Room
from games.tournaments.models import Entrant, Table, Tournament
from games.tournaments.services import planning

AT_HOME = 2


class Waiting(NamedTuple):
    tournament: Tournament
    is_in: bool
    table: Table | None  # Where they have a seat now, even if they have walked away from it.


def waiting_for(user: User, besides: Collection[Room]) -> list[Waiting]:
    """List first those with a table for the user, and then those that they are in."""
    entries = user.tournament_entries
    left = entries.filter(status=Entrant.Status.LEFT).values("tournament")
    own = planning.of_user(user).exclude(status=Tournament.Status.OVER)
    unfinished = list(own.filter(Q(organiser=user) | ~Q(pk__in=left)))
    entered = entries.filter(status=Entrant.Status.IN, tournament__in=unfinished)
    is_in = set(entered.values_list("tournament", flat=True))
    playing = Table.objects.in_play().filter(seats__entrant__in=entered)
    tables = {each.tournament_id: each for each in playing.select_related("match__room")}
    found = [Waiting(each, each.pk in is_in, tables.get(each.pk)) for each in unfinished]
    found = [each for each in found if not (each.table and each.table.match.room in besides)]
    return sorted(found, key=lambda each: (each.table is None, not each.is_in))[:AT_HOME]
