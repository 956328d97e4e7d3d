"""Chat, and muting or blocking another player."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.decorators import SignedInRequest, button_on
from accounts.models import User
from games.errors import Refused
from games.models import Room
from games.rooms.services import chat, hosting, snapshot
from games.rooms.views.common import known_here, message_by, room_action
from games.shortcuts import plain


def _name_in(room: Room, user: User) -> str:
    """The person's name as the room shows it, with a number if someone else shares it."""
    return snapshot.without_table(room).members.get(user.pk, user).name


@room_action
def say(request: SignedInRequest, room: Room) -> None:
    chat.say(room, request.user, request.POST.get("text", ""))


@require_safe
@login_required
def person(request: SignedInRequest, code: str, user_id: int) -> HttpResponse:
    room = get_object_or_404(Room, code=code, members__user=request.user)
    try:
        other = known_here(room, user_id)
    except Refused as refusal:
        return plain(str(refusal), 409)
    context = {
        "room": room,
        "other": other,
        "name": _name_in(room, other),
        "message": message_by(room, other, request.GET.get("message", "")),
        "ignore": request.user.ignores.filter(other=other).first(),
        "may_make_host": room.host == request.user and not hosting.why_never_host(room, other),
    }
    return render(request, "rooms/chat/person.html", context)


@room_action
def ignore(request: SignedInRequest, room: Room, user_id: int) -> HttpResponse:
    other, blocks = known_here(room, user_id), "block" in request.POST
    chat.ignore(request.user, other, blocks=blocks)
    if blocks:
        words = _("%(name)s is blocked. Undo it on your account page.")
    else:
        words = _("%(name)s is muted. Undo it on your account page.")
    return plain(words % {"name": _name_in(room, other)})


@button_on("account")
@login_required
def stop_ignoring(request: SignedInRequest, user_id: int) -> HttpResponse:
    chat.stop_ignoring(request.user, user_id)
    return plain(_("You’ll see their messages again.")) if request.htmx else redirect("account")
