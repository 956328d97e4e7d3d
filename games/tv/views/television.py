"""The one page that a television opens."""

import secrets
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.browser import former_users
from accounts.guests import current_user
from accounts.limits import NEW_GUESTS, address_of
from accounts.time_zones import zone_of
from config.runtime.origin import public_origin_of
from config.runtime.static_files import static_version
from games import clock
from games.errors import Refused
from games.matches.services.log import Unreadable
from games.rooms.screens.viewer import Viewer
from games.rooms.services import snapshot
from games.screens.regions import whole
from games.tv.models import Television
from games.tv.screens import screen_for
from games.tv.services import access, attaching
from games.tv.sockets import PREFIX


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    key = request.COOKIES.get(access.COOKIE, "")
    if request.method != "POST":
        return _show(request, _live_screen(request, key))
    try:
        return _open(request, key)
    except Refused as refusal:
        return _show(request, {"error": str(refusal)}, status=409)


def _show(request: HttpRequest, context: dict[str, object], status: int = 200) -> HttpResponse:
    always = {"now": f"{clock.now():.2f}", "static_version": static_version()}
    return render(request, "tv/page.html", always | context, status=status)


def _live_screen(request: HttpRequest, key: str) -> dict[str, object]:
    """Nothing, if the key opens no room. The page then asks for its one press."""
    if shown := access.shown_to(key):
        television, room = shown
        with suppress(Unreadable):
            state, table = snapshot.read(room.pk)
            origin, zone = public_origin_of(request), zone_of(request.COOKIES)
            viewer_id = access.viewer_id(television)
            viewer = Viewer(state.for_reader(), table, viewer_id, origin, zone, clock.now())
            if access.flag_of(viewer_id) in state.flags:  # It may have been shut out meanwhile.
                return {"screen": whole(screen_for(viewer)), "socket": f"{PREFIX}{room.code}/"}
    return {}


def _open(request: HttpRequest, key: str) -> HttpResponse:
    """Keep the room that it has, or else open one. Unasked, only if it was in use until now."""
    response = redirect("television")
    known = Television.objects.filter(key_digest=access.digest(key))
    if "anew" not in request.POST and _live_screen(request, key):
        return response
    if "unasked" in request.POST and not known.exclude(access.is_idle()).exists():
        return response
    if not NEW_GUESTS.spend(address_of(request)):
        raise Refused(_("Too many new guests from your network. Try again in an hour."))
    user, new_key = current_user(request), secrets.token_urlsafe(32)
    attaching.open_room(new_key, [*former_users(request), *([user.pk] if user else [])])
    for television in known:
        attaching.forget(television)
    response.set_cookie(
        access.COOKIE,
        new_key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
