"""Tags for the slots that tournaments fill on other packages' pages."""

from django import template

from accounts.models import User
from games.clubs.models import Club
from games.tournaments.models import Tournament
from games.tournaments.services import calls, entrants, planning

register = template.Library()


@register.simple_tag
def latest_tournaments(club: Club) -> list[Tournament]:
    return list(planning.listed(club.tournaments.all())[: planning.MAX_UNFINISHED])


@register.simple_tag
def unfinished_tournaments(user: object) -> list[Tournament]:
    if not isinstance(user, User):
        return []
    own = planning.of_user(user).exclude(status=Tournament.Status.OVER)
    return list(own[: planning.MAX_UNFINISHED])


@register.simple_tag
def tournament_watch(user: object, besides: str) -> calls.CallStatus | None:
    return calls.watch(user, besides) if isinstance(user, User) else None


@register.simple_tag
def removed_from(tournament: Tournament, user: object) -> bool:
    return isinstance(user, User) and entrants.was_removed(tournament, [user.pk])
