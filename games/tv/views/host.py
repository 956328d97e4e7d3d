"""What a host does about their room's televisions."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from accounts.decorators import SignedInRequest
from accounts.limits import address_of
from config.runtime.origin import public_origin_of
from games import codes
from games.errors import Refused
from games.models import Room
from games.rooms.views.common import room_action
from games.rooms.views.room import WRONG_CODES
from games.shortcuts import plain
from games.tv.services import attaching


@never_cache
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    room = Room.objects.filter(code=code, host=request.user.pk or 0, is_closed=False).first()
    return _sheet(request, room) if room else plain(_("Only the host can do that."), 403)


def _sheet(request: HttpRequest, room: Room, **context: str) -> HttpResponse:
    about = {
        "room": room,
        "televisions": attaching.attached_to(room),
        "site": public_origin_of(request).partition("://")[2],
    }
    return render(request, "tv/sheet.html", about | context)


@room_action
def attach(request: SignedInRequest, room: Room) -> HttpResponse:
    if room.host_id != request.user.pk:
        raise Refused(_("Only the host can do that."))
    typed, is_at_door = request.POST.get("code", ""), "at_door" in request.POST
    try:
        _attach(request, room, codes.read_code(typed))
    except Refused as refusal:
        if is_at_door:
            raise
        return _sheet(request, room, typed=typed, error=str(refusal))
    return (
        HttpResponseClientRedirect(room.get_absolute_url()) if is_at_door else _sheet(request, room)
    )


def _attach(request: SignedInRequest, room: Room, code: str) -> None:
    """A television's code is a room's, so guesses at either count together."""
    if WRONG_CODES.is_reached(address_of(request)):
        raise Refused(_("Too many wrong codes from your network. Try again in ten minutes."))
    try:
        attaching.attach(room, request.user, code)
    except attaching.WrongCode:
        WRONG_CODES.spend(address_of(request))
        raise


@room_action
def detach(request: SignedInRequest, room: Room, pk: int) -> HttpResponse:
    attaching.detach(room, request.user, pk)
    return _sheet(request, room)
