"""Who may open a club's pages, and how its buttons answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.decorators import View
from accounts.guests import current_user
from games.clubs.models import Club, Member, Role
from games.clubs.services import members
from games.clubs.services.changes import why_not
from games.errors import Refused


def turn_away(request: HttpRequest, reason: str, status: int = 403) -> HttpResponse:
    if "HX-Request" in request.headers:  # A page that is keeping itself current.
        return HttpResponseClientRefresh()
    return render(request, "clubs/members_only.html", {"reason": reason}, status=status)


def club_page(least: Role = Role.MEMBER) -> Callable[[View], View]:
    """The view is given the viewer's `Member` row in place of the club's address."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, club: str, **kwargs: Any) -> HttpResponseBase:
            found = get_object_or_404(Club, slug=club)
            member = members.role_in(found, current_user(request))
            if reason := why_not(member, least):
                return turn_away(request, reason)
            if found.closed_by_staff:
                return turn_away(request, _("A moderator has closed this club."), 410)
            return view(request, member, **kwargs)

        return guarded

    return decorate


def club_action(
    least: Role = Role.MEMBER, back_to: str = "club"
) -> Callable[[Callable[..., Any]], View]:
    """The action returns a message, a page to go to, or nothing. A refusal is shown as one."""

    def decorate(act: Callable[..., str | HttpResponse | None]) -> View:
        @require_POST
        @club_page(least)
        @wraps(act)
        def view(request: HttpRequest, member: Member, **kwargs: Any) -> HttpResponse:
            outcome = carry_out(request, lambda: act(request, member, **kwargs))
            return outcome or redirect(back_to, member.club.slug)

        return view

    return decorate


def carry_out(
    request: HttpRequest, act: Callable[[], str | HttpResponse | None]
) -> HttpResponse | None:
    try:
        outcome = act()
    except Refused as refusal:
        messages.error(request, str(refusal))
        return None
    if isinstance(outcome, str):
        messages.success(request, outcome)
        return None
    return outcome


def show(request: HttpRequest, member: Member, template: str, **context: object) -> HttpResponse:
    club = member.club
    context |= {"club": club, "me": member, "organises": member.organises and not club.is_closed}
    return render(request, f"clubs/{template}", context)
