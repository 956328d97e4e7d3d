"""What tournaments hold about a person, and what leaving the site does to it."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.erasure import Traces
from accounts.models import User
from accounts.signals import considering_leaving, names_erased
from games.clubs.services import seasons
from games.tournaments.models import Entrant, Seat
from games.tournaments.services import people


@receiver(considering_leaving)
def say_what_is_called_off(user: User, **kwargs: Any) -> list[str]:
    words = _("Your tournament “%(tournament)s” is called off.")
    return [words % {"tournament": each.name} for each in people.waiting_for(user)]


@receiver(names_erased)
def erase_nicknames(user: User, traces: Traces, **kwargs: Any) -> None:
    """A guest who had played in the account's round stayed in the standings on signing in to it."""
    entered = user.tournament_entries.values("tournament")
    beside = Entrant.objects.filter(tournament__in=entered, user=None)
    beside.filter(label__in=traces.guest_names).update(label="")


def _points(user: User) -> Iterator[dict[str, object]]:
    seats = Seat.objects.filter(entrant__user=user).order_by("pk")
    seats = seats.select_related("table__tournament", "table__match")
    for seat in seats.prefetch_related("table__match__players"):
        table = seat.table
        award = seasons.awards(table.match.players.all())[seat.number] if table.counts else None
        yield {
            "tournament": table.tournament.name,
            "round": table.round,
            "match": table.match.slug,
            "points": round(award.points) if award else None,
            "is_win": bool(award and award.is_win),
        }


def own_data(user: User) -> dict[str, object]:
    return {
        "tournaments": list(user.tournament_entries.values("tournament__name", "status")),
        "tournament_points": list(_points(user)),
        "organised_tournaments": list(user.organised_tournaments.values("name", "created_at")),
    }
