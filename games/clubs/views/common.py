"""Who may open a club's pages, and how its buttons answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.decorators import View
from accounts.guests import current_user
from games.clubs.models import Club, Member, Role
from games.clubs.services import listing, members
from games.clubs.services.changes import why_not
from games.shortcuts import refusal_shown_as_message

Decorator = Callable[[Callable[..., Any]], View]


def deny_access(request: HttpRequest, reason: str, status: int = 403) -> HttpResponse:
    if "HX-Request" in request.headers:  # A page that is keeping itself current.
        return HttpResponseClientRefresh()
    return render(request, "clubs/members_only.html", {"reason": reason}, status=status)


def is_visit(request: HttpRequest) -> bool:
    return request.method == "GET" and "HX-Request" not in request.headers


def club_page(least: Role = Role.MEMBER) -> Decorator:
    """Admit members of at least this role. The view gets their `Member` in place of the slug."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, club: str, **kwargs: Any) -> HttpResponseBase:
            found = get_object_or_404(Club, slug=club)
            user = current_user(request)
            member = members.role_in(found, user)
            if member is None and is_visit(request) and listing.is_listed(found, user):
                return redirect(found.door_path)
            if reason := why_not(member, least):
                return deny_access(request, reason)
            if found.closed_by_staff:
                return deny_access(request, _("A moderator has closed this club."), 410)
            return view(request, member, **kwargs)

        return guarded

    return decorate


def button(guard: Decorator, back_to: Callable[[Any], str]) -> Decorator:
    """Make a POST view of a function that returns a message, a response or nothing.

    `guard` finds its subject, and `back_to` gives the page that shows its message or refusal.
    """

    def decorate(act: Callable[..., str | HttpResponse | None]) -> View:
        @require_POST
        @guard
        @wraps(act)
        def view(request: HttpRequest, subject: object, **kwargs: Any) -> HttpResponse:
            with refusal_shown_as_message(request):
                outcome = act(request, subject, **kwargs)
                if isinstance(outcome, HttpResponse):
                    return outcome
                if outcome:
                    messages.success(request, outcome)
            return redirect(back_to(subject))

        return view

    return decorate


def club_action(least: Role = Role.MEMBER, back_to: str = "club") -> Decorator:
    return button(club_page(least), lambda member: reverse(back_to, args=[member.club.slug]))


def show(request: HttpRequest, member: Member, template: str, **context: object) -> HttpResponse:
    club = member.club
    context |= {"club": club, "me": member, "organises": member.organises and not club.is_closed}
    context["is_listed"] = listing.is_listed(club, member.user)
    return render(request, f"clubs/{template}", context)
