"""Keeping tournaments in step with accounts."""

from django.db.models import F, QuerySet

from accounts.models import User
from games.clubs.services import members
from games.tournaments.models import Entrant, Tournament
from games.tournaments.services import entrants, rounds
from games.tournaments.services.changes import changing


def _entered(user: User) -> QuerySet[Tournament]:
    return Tournament.objects.filter(entrants__user=user).order_by("pk")


def inherit(guest: User, user: User) -> None:
    """Move a guest's entries to the account that they signed in to."""
    guest.organised_tournaments.update(organiser=user)
    is_banned = user.sanctions.bans().exists()
    for tournament in _entered(guest):
        with changing(tournament):
            _merge(list(tournament.entrants.filter(user__in=[guest, user])), user)
        is_outsider = tournament.club and not members.role_in(tournament.club, user)
        if is_banned or is_outsider or entrants.is_kept_out(tournament, [user.pk]):
            entrants.leave(tournament, user)


def _merge(entries: list[Entrant], user: User) -> None:
    """Nobody has two entries, or two seats in a round: the entry that has played more is kept."""
    kept, *others = sorted(entries, key=lambda each: -each.seats.count())
    if any(each.status == Entrant.Status.REMOVED for each in entries):
        kept.status = Entrant.Status.REMOVED
    elif any(each.is_in for each in entries):
        kept.status = Entrant.Status.IN
    for other in others:
        other.seats.exclude(table__round__in=kept.seats.values("table__round")).update(entrant=kept)
        if other.seats.exists():
            other.user, other.label = None, other.name
            other.status = Entrant.Status.LEFT if other.is_in else other.status
            other.save()
        else:
            other.delete()
    kept.user = user
    kept.save()


def leave_all(user: User) -> None:
    """One that they organise runs on by itself. If nobody else could start it, it is called off."""
    for tournament in _entered(user).exclude(status=Tournament.Status.OVER):
        entrants.leave(tournament, user)
    for tournament in waiting_for(user):
        rounds.end(tournament)


def waiting_for(user: User) -> QuerySet[Tournament]:
    """Those that nobody else could start."""
    return user.organised_tournaments.filter(club=None, status=Tournament.Status.OPEN)


def redraw(user: User) -> None:
    for pk in _entered(user).exclude(status=Tournament.Status.OVER).values_list("pk", flat=True):
        Tournament.objects.filter(pk=pk).update(version=F("version") + 1)
