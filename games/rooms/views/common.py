"""Decorators and look-ups that a room's views share."""

from collections.abc import Callable
from functools import wraps

from django.db.models import Q
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.decorators import SignedInRequest, View
from accounts.models import User
from games.errors import Refused
from games.models import ChatMessage, Room
from games.shortcuts import plain

Action = Callable[..., HttpResponse | None]


def known_here(room: Room, user_id: int) -> User:
    """Find someone who is or was in the room, so that leaving avoids no report or bar."""
    been_here = (
        Q(pk__in=room.members.values("user"))
        | Q(pk__in=room.removals.values("user"))
        | Q(pk__in=room.chat.values("user"))
        | Q(pk__in=room.matches.values("players__user"))
    )
    if user := User.objects.filter(been_here, pk=user_id).first():
        return user
    raise Refused(_("That person is no longer here."))


def from_current_page(act: Action) -> Action:
    """Refuse a request from a page of an earlier match, so that it can't affect this one."""

    @wraps(act)
    def checked(request: SignedInRequest, room: Room, **kwargs: int) -> HttpResponse | None:
        if room.in_play and request.headers.get("Shown-Match") != str(room.match_id):
            raise Refused(_("Too late: a new match has begun. Nothing was changed."))
        return act(request, room, **kwargs)

    return checked


def room_action(act: Action) -> View:
    """Make a POST view for members only. An unknown room gets the same 403 as a forbidden one."""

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


def message_by(room: Room, author: User, typed: str) -> ChatMessage | None:
    return room.chat.filter(user=author, pk=typed[:15]).first() if typed.isdecimal() else None
