"""Finding a room, its door, and its page."""

from contextlib import suppress
from io import BytesIO

import segno
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page

from accounts.browser import former_users
from accounts.decorators import SignedInRequest
from accounts.forms import PlayerForm
from accounts.guests import current_user
from accounts.limits import Limit, address_of
from accounts.models import User
from accounts.time_zones import zone_of
from config.runtime.origin import public_origin_of
from config.runtime.static_files import static_version
from games import clock, codes
from games.errors import Refused
from games.matches.services.log import Unreadable
from games.models import Room
from games.rooms.screens.room import screen_for
from games.rooms.screens.viewer import Viewer
from games.rooms.services import entry, membership, parents, seats, snapshot
from games.screens.regions import whole
from games.shortcuts import refusal_shown_on

WRONG_CODES = Limit("codes", most=60, seconds=600)


class NoRoom(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def find_room(request: HttpRequest, typed: str, user: User | None) -> Room:
    code = codes.read_code(typed)
    if not code:
        raise NoRoom(_("A room code has six letters and digits. You can also paste the link."), 404)
    room = Room.objects.filter(code=code).select_related("host", "match").first()
    is_member = room and user and room.members.filter(user=user).exists()
    if not is_member and WRONG_CODES.is_reached(address_of(request)):
        raise NoRoom(_("Too many wrong codes from your network. Try again in ten minutes."), 429)
    if room is None:
        WRONG_CODES.spend(address_of(request))
        words = _("No room has the code %(code)s. Check it with whoever invited you.")
        raise NoRoom(words % {"code": code}, 404)
    return room


def _ask_again(request: HttpRequest, typed: str, error: NoRoom) -> HttpResponse:
    context = {"typed": typed, "error": str(error)}
    return render(request, "rooms/join.html", context, status=error.status)


def _closed(request: HttpRequest, room: Room) -> HttpResponse:
    if room.traits.is_entered_by_parent:
        return redirect(room.parent_path)  # That page sends each person on to their table.
    user = current_user(request)
    played = user and room.matches.filter(players__user=user).last()
    context = {
        "room": room,
        "match": played,
        "parent_path": parents.path_for(room, request.user.pk),
    }
    return render(request, "rooms/closed.html", context, status=410)


def join(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "rooms/join.html")
    typed = request.POST.get("code", "")
    try:
        room = find_room(request, typed, current_user(request))
    except NoRoom as error:
        return _ask_again(request, typed, error)
    if room.is_closed:
        return _closed(request, room)
    if (user := current_user(request)) and not seats.why_no_seat(room):
        with suppress(Refused):  # The door explains, and offers what can be done instead.
            membership.enter(room, user, sit=True, former=former_users(request))
    return redirect(room)


@never_cache
@gzip_page  # A full table is the largest part of a first load.
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        room = find_room(request, code, current_user(request))
    except NoRoom as error:
        return _ask_again(request, code, error)
    if room.code != code:
        return redirect(room)
    if room.is_closed:
        return _closed(request, room)
    try:
        state, table = snapshot.read(room.pk)
    except Unreadable:
        is_member = room.members.filter(user=request.user.pk or 0).exists()
        context = {"room": room, "is_member": is_member}
        return render(request, "rooms/unreadable.html", context, status=409)
    if request.user.pk not in state.members:
        return _door(request, room, state)
    if request.method == "POST":  # The door's button, pressed twice.
        return redirect(room)
    origin, zone = public_origin_of(request), zone_of(request.COOKIES)
    viewer = Viewer(state, table, request.user.pk, origin, zone, clock.now())
    page = {"room": room, "screen": whole(screen_for(viewer)), "now": f"{viewer.now:.2f}"}
    return render(request, "rooms/page.html", page | {"static_version": static_version()})


def _door(request: HttpRequest, room: Room, state: snapshot.RoomSnapshot) -> HttpResponse:
    if room.traits.is_entered_by_parent:
        return redirect(room.parent_path)  # Its tables are entered only from that page.
    user, former = current_user(request), former_users(request)
    form, why_no_entry = PlayerForm(request), entry.why_no_entry(room, user, former)
    if form.is_valid() and not user and seats.name_is_taken(room, form.cleaned_data["nickname"]):
        form.add_error(
            "nickname", _("Someone in this room has that name. If it’s you, add a number.")
        )
    if not why_no_entry and form.is_valid():
        with refusal_shown_on(form):
            membership.enter(room, form.player(), sit="watch" not in request.POST, former=former)
            return redirect(room)
    context = {
        "room": room,
        "form": form,
        "seated": state.seats.values(),
        "removal": user and room.removals.filter(user=user).first(),
        "has_bot": not room.in_play and any(not who.user_id for who in state.seats.values()),
        "why_no_entry": why_no_entry,
        "why_no_seat": seats.why_no_seat(room),
        "has_seat": user and entry.player_in(room, user),
    }
    return render(request, "rooms/door.html", context)


@login_required
@cache_control(private=True, max_age=60)
def qr_code(request: SignedInRequest, code: str) -> HttpResponse:
    room = get_object_or_404(Room, code=code, members__user=request.user)
    image = BytesIO()
    link = public_origin_of(request) + room.get_absolute_url()
    segno.make_qr(link).save(image, kind="svg", scale=6, border=3, light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
