"""Chat, and what a player can do about another."""

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.decorators import SignedInRequest
from accounts.models import User
from games.forms import ReportForm
from games.models import ChatMessage, Room
from games.services import chat, reports
from games.services.errors import Refused
from games.views.common import cleaned, plain, room_action


def _known_here(room: Room, user_id: int) -> User:
    """Leaving the room is no way to dodge a report."""
    been_here = (
        Q(pk__in=room.members.values("user"))
        | Q(pk__in=room.chat.values("user"))
        | Q(pk__in=room.matches.values("players__user"))
    )
    if user := User.objects.filter(been_here, pk=user_id).first():
        return user
    raise Refused("That person is no longer here.")


def _message(room: Room, author: User, typed: str) -> ChatMessage | None:
    return room.chat.filter(user=author, pk=typed[:15]).first() if typed.isdecimal() else None


@room_action
def say(request: SignedInRequest, room: Room) -> None:
    chat.say(room, request.user, request.POST.get("text", ""))


@require_safe
@login_required
def person(request: SignedInRequest, code: str, user_id: int) -> HttpResponse:
    room = get_object_or_404(Room, code=code, members__user=request.user)
    try:
        other = _known_here(room, user_id)
    except Refused as refusal:
        return plain(str(refusal), 409)
    context = {
        "room": room,
        "other": other,
        "message": _message(room, other, request.GET.get("message", "")),
        "ignore": request.user.ignores.filter(other=other).first(),
    }
    return render(request, "games/chat/person.html", context)


@room_action
def ignore(request: SignedInRequest, room: Room, user_id: int) -> HttpResponse:
    other, blocks = _known_here(room, user_id), "block" in request.POST
    chat.ignore(request.user, other, blocks=blocks)
    return plain(f"{other} is {'blocked' if blocks else 'muted'}. Undo it on your account page.")


@require_POST
@login_required
def stop_ignoring(request: SignedInRequest, user_id: int) -> HttpResponse:
    chat.stop_ignoring(request.user, user_id)
    return plain("You’ll see their messages again.") if request.htmx else redirect("account")


@room_action
def report(request: SignedInRequest, room: Room, user_id: int) -> HttpResponse:
    other, data = _known_here(room, user_id), cleaned(ReportForm(request.POST))
    message = _message(room, other, request.POST.get("message", ""))
    reports.file(room, request.user, other, data["about"], data["note"], message)
    return plain("Thank you. A moderator will look at it.")
