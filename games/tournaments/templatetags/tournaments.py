"""Tags for the slots that tournaments fill on other packages' pages."""

from collections.abc import Collection

from django import template
from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.urls import reverse

from accounts.browser import former_users
from accounts.guests import current_user
from accounts.models import User
from games.clubs.models import Club
from games.clubs.services.publicity import FIRST_SHOWN
from games.models import Room
from games.tournaments.models import Tournament
from games.tournaments.services import calls, entrants, listing, overview, planning

BESIDE_CLUBS = 6

register = template.Library()


@register.simple_tag
def latest_tournaments(club: Club) -> list[Tournament]:
    return list(planning.listed(club.tournaments.all())[: planning.MAX_UNFINISHED])


@register.simple_tag
def own_tournaments(user: object) -> list[Tournament]:
    return list(planning.of_user(user)[:BESIDE_CLUBS]) if isinstance(user, User) else []


@register.simple_tag
def listed_tournaments(request: HttpRequest) -> Page[Tournament]:
    found = listing.open_to(current_user(request), former_users(request))
    return Paginator(found, FIRST_SHOWN).page(1)


@register.simple_tag
def waiting_tournaments(user: object, shown: Collection[Room]) -> list[overview.Waiting]:
    return overview.waiting_for(user, list(shown)) if isinstance(user, User) else []


@register.simple_tag
def tournament_watch(user: object, besides: str) -> calls.CallStatus | None:
    return calls.watch(user, besides) if isinstance(user, User) else None


@register.filter
def if_of_tournament(path: str) -> str:
    """A room may lead back to some other page, whose address isn't for everyone in it."""
    return path if path.startswith(reverse("tournaments")) else ""


@register.simple_tag
def removed_from(tournament: Tournament, user: object) -> bool:
    return isinstance(user, User) and entrants.was_removed(tournament, [user.pk])
