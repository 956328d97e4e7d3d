"""Fetch-or-refuse helpers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django import forms
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.decorators import SignedInRequest, View
from accounts.models import User
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.models import Room
from games.services.errors import Refused

Action = Callable[..., HttpResponse | None]


def game_or_404(key: str) -> AnyGame:
    if key not in GAMES:
        raise Http404
    return GAMES[key]


def known_here(room: Room, user_id: int) -> User:
    """Leaving the room is no way to dodge a report or a bar."""
    been_here = (
        Q(pk__in=room.members.values("user"))
        | Q(pk__in=room.removals.values("user"))
        | Q(pk__in=room.chat.values("user"))
        | Q(pk__in=room.matches.values("players__user"))
    )
    if user := User.objects.filter(been_here, pk=user_id).first():
        return user
    raise Refused(_("That person is no longer here."))


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The form's data, for controls that have no page to show errors on."""
    for field in form:
        if field.errors:
            about = {"field": field.label, "error": field.errors[0]}
            raise Refused(_("%(field)s: %(error)s") % about)
    return form.cleaned_data


@contextmanager
def refusal_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """The view then goes on, to draw the form again with what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


def notice(request: HttpRequest, title: str, text: str, status: int) -> HttpResponse:
    return render(request, "notice.html", {"title": title, "text": text}, status=status)


def plain(text: str, status: int = 200) -> HttpResponse:
    """Words for the page to show as a toast."""
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)


def from_current_page(act: Action) -> Action:
    """A page names the match that it shows, so that a late press can't hit the next one."""

    @wraps(act)
    def checked(request: SignedInRequest, room: Room, **kwargs: int) -> HttpResponse | None:
        if room.in_play and request.headers.get("Shown-Match") not in (None, str(room.match_id)):
            raise Refused(_("Too late: a new match has begun. Nothing was changed."))
        return act(request, room, **kwargs)

    return checked


def room_action(act: Action) -> View:
    """For members only, and the same answer whether or not the room exists."""

    @require_POST
    @wraps(act)
    def view(request: SignedInRequest, code: str, **kwargs: int) -> HttpResponse:
        room = Room.objects.filter(code=code, members__user=request.user.pk or 0).first()
        if room is None:
            return plain(_("You are not in this room."), 403)
        try:
            return act(request, room, **kwargs) or HttpResponse(status=204)
        except Refused as refusal:
            return plain(str(refusal), 409)

    return view
