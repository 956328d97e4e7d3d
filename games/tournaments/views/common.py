"""Who may open a tournament's pages, and how its buttons answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.decorators import View
from accounts.guests import current_user
from games.clubs.services import members
from games.clubs.views.common import carry_out, turn_away
from games.tournaments.models import Tournament
from games.tournaments.services.changes import directs

STAY = "?stay"  # The page then shows the standings even to someone whose table is playing.


def tournament_page(
    *, for_organisers: bool = False, by_key: bool = False
) -> Callable[[View], View]:
    """The view is given the tournament in place of its address. A club's is for its members."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, tournament: str, **kwargs: Any) -> HttpResponseBase:
            found = get_object_or_404(Tournament.objects.select_related("club"), slug=tournament)
            user, club = current_user(request), found.club
            has_key = by_key and constant_time_compare(request.GET.get("key", ""), found.screen_key)
            if club and not has_key and not members.role_in(club, user):
                words = _(
                    "This tournament is for the members of a club. Ask one of its organisers for "
                    "the club’s invitation link, and then come back here."
                )
                return turn_away(request, words)
            if found.closed_by_staff or (club and club.closed_by_staff):
                return turn_away(request, _("A moderator has closed this tournament."), 410)
            if for_organisers and not directs(found, user):
                return turn_away(request, _("Only the tournament’s organiser can do that."))
            return view(request, found, **kwargs)

        return guarded

    return decorate


def tournament_action(*, for_organisers: bool = False) -> Callable[[Callable[..., Any]], View]:
    """The action returns a message, a page to go to, or nothing. A refusal is shown as one."""

    def decorate(act: Callable[..., str | HttpResponse | None]) -> View:
        @require_POST
        @tournament_page(for_organisers=for_organisers)
        @wraps(act)
        def view(request: HttpRequest, tournament: Tournament, **kwargs: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                return turn_away(request, _("Enter the tournament or sign in first."))
            outcome = carry_out(request, lambda: act(request, tournament, **kwargs))
            return outcome or redirect(tournament.get_absolute_url() + STAY)

        return view

    return decorate
