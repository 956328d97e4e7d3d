"""What keeps a tournament's pages current, and calls its entrants from any other."""

from collections.abc import Set

from django.db.models import Count, F, Q

from games.models import Match
from games.tournaments.models import Entrant, Seat, Table, Tournament
from games.watches import Watch, stamps_from


def stamp_of(tournament: Tournament, playing: int, void: int) -> str:
    return f"{tournament.version}.{playing}.{void}.{tournament.is_overdue:d}"


def _standings(ids: Set[int]) -> dict[int, str]:
    in_play = Table.objects.in_play().filter(tournament__in=ids)
    found = Tournament.objects.filter(pk__in=ids).annotate(
        playing=Count("tables", filter=Q(tables__in=in_play)),
        void=Count("tables", filter=Q(tables__match__status=Match.Status.VOID)),
    )
    return {each.pk: stamp_of(each, each.playing, each.void) for each in found}


def _calls(user_ids: Set[int]) -> dict[int, str]:
    """The tournaments that may yet seat each person, and the tables where they should be now."""
    # Few of all who watch have entered anything, and a list of thousands of ids is slow to send.
    entries = Entrant.objects.filter(
        user__gte=min(user_ids), user__lte=max(user_ids), status=Entrant.Status.IN
    ).exclude(tournament__status=Tournament.Status.OVER)
    rows = entries.order_by("pk").values_list("user", "tournament")
    if not (entered := [row for row in rows if row[0] in user_ids]):
        return {}
    seats = Seat.objects.filter(
        entrant__user__in={user_id for user_id, _tournament in entered},
        entrant__status=Entrant.Status.IN,
        entrant__tournament__in={tournament for _user_id, tournament in entered},
        table__in=Table.objects.in_play(),
        table__match__room__members__user=F("entrant__user"),
    )
    seated = seats.order_by("pk").values_list("entrant__user", "table", "table__tournament")
    return stamps_from([*entered, *seated])


STANDINGS = Watch("tournament", _standings)
CALL = Watch("tournament_call", _calls)
