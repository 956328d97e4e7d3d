from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from accounts.decorators import SignedInRequest
from accounts.guests import current_user
from accounts.limits import Limit
from accounts.time_zones import zone_of
from games import clock
from games.matches.services import log
from games.models import Room
from games.rooms.screens.viewer import Viewer
from games.rooms.services import snapshot
from games.rooms.views.common import from_current_page, room_action
from games.shortcuts import cleaned
from games.slow import catch_up as missed
from games.slow.forms import BookmarkForm, StartForm
from games.slow.services import bookmarks, delegation, starts, tables

CATCH_UPS = Limit("catch-ups", most=30, seconds=60)  # Each draws up to forty screens.


def _own_room(request: HttpRequest, code: str) -> Room:
    rooms = Room.objects.filter(is_closed=False).select_related("match")
    return get_object_or_404(rooms, code=code, members__user=request.user.pk or 0)


@room_action
def choose_start(request: SignedInRequest, room: Room) -> None:
    starts.choose(room, request.user, cleaned(StartForm(request.POST))["starts_with"])


@room_action
@from_current_page
def delegate(request: SignedInRequest, room: Room) -> None:
    delegation.choose(room, request.user, wanted="delegates" in request.POST)


@room_action
def bookmark(request: SignedInRequest, room: Room) -> None:
    seen = cleaned(BookmarkForm(request.POST))
    if seen["match"] == room.match_id and (player := bookmarks.player_in(room, request.user)):
        bookmarks.move(room, player, seen["entry"], seen["line"])


@require_GET
@never_cache
@gzip_page
def catch_up(request: SignedInRequest, code: str) -> HttpResponse:
    room, nothing = _own_room(request, code), HttpResponse(status=204)
    player = bookmarks.player_in(room, request.user)
    if player is None or not CATCH_UPS.spend(request.user.pk):
        return nothing
    seen = bookmarks.of(player)
    try:
        since = log.tables_since(player.match, seen.entry)
    except log.Unreadable:
        return nothing
    # After the log, so that someone who has just lost their seat sees nothing from after that.
    state = snapshot.without_table(room).for_reader()
    viewer = Viewer(state, since[-1], request.user.pk, "", zone_of(request.COOKIES), clock.now())
    context = {
        "match_id": room.match_id,
        "steps": missed.steps(viewer, since),
        "rounds": missed.scores(viewer, since),
        "chat": list(missed.chat(viewer, seen.line)),
    }
    has_news = context["steps"] or context["rounds"] or context["chat"]
    return render(request, "slow/catch_up.html", context) if has_news else nothing


@require_GET
@never_cache
def onward(request: SignedInRequest, code: str) -> HttpResponse:
    room = _own_room(request, code)
    others = tables.waiting_for(request.user).exclude(pk=room.pk)
    return render(request, "slow/onward.html", {"waiting": others.count()})


@require_GET
@never_cache
def own_tables(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    context = {"slow_games": tables.tables_of(user) if user else []}
    return render(request, "slow/tables.html", context)


@require_GET
@never_cache
def next_table(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if room := user and tables.waiting_for(user).first():
        return redirect(room)
    messages.info(request, _("No slow game is waiting for you just now."))
    return redirect("home")
