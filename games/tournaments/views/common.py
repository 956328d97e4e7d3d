"""Who may open a tournament's pages, and how its buttons answer."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.crypto import constant_time_compare
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import View
from accounts.guests import current_user
from games.clubs.services import members
from games.clubs.views.common import Decorator, button, deny_access, is_visit
from games.tournaments.models import Tournament
from games.tournaments.services import listing
from games.tournaments.services.changes import directs


def tournament_page(
    *, for_organisers: bool = False, for_users: bool = False, by_key: bool = False
) -> Decorator:
    """Guard a view, which gets the tournament in place of its slug. A club's is for its members."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, tournament: str, **kwargs: Any) -> HttpResponseBase:
            found = get_object_or_404(Tournament.objects.select_related("club"), slug=tournament)
            user, club = current_user(request), found.club
            has_key = by_key and constant_time_compare(request.GET.get("key", ""), found.screen_key)
            if club and not has_key and not members.role_in(club, user):
                if is_visit(request) and listing.is_listed(found, user):
                    onward = urlencode({"next": found.get_absolute_url()})
                    return redirect(f"{club.door_path}?{onward}")
                words = _(
                    "This tournament is for the members of a club. Ask one of its organisers for "
                    "the club’s invitation link, and then come back here."
                )
                return deny_access(request, words)
            if found.closed_by_staff or (club and club.closed_by_staff):
                return deny_access(request, _("A moderator has closed this tournament."), 410)
            if for_organisers and not directs(found, user):
                return deny_access(request, _("Only the tournament’s organiser can do that."))
            if for_users and user is None:
                return deny_access(request, _("Enter the tournament or sign in first."))
            return view(request, found, **kwargs)

        return guarded

    return decorate


def tournament_action(*, for_organisers: bool = False) -> Decorator:
    guard = tournament_page(for_organisers=for_organisers, for_users=True)
    return button(guard, lambda tournament: tournament.standings_path)
