"""For static/js/push/. A refusal is plain text, which the page shows."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import current_user
from accounts.limits import Limit
from accounts.models import User
from games.errors import Refused
from games.notifications.push import browser, keys
from games.shortcuts import plain

MOST_BYTES = 4096
SUBSCRIBING = Limit("push", most=60, seconds=3600)


@never_cache
@require_http_methods(["GET", "POST"])
def push(request: HttpRequest) -> HttpResponse:
    if (user := current_user(request)) is None:
        return plain(_("Sign in to turn notifications on."), 403)
    return _subscribe(request, user) if request.method == "POST" else _state(request)


def _state(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        {
            "key": keys.public_key(),
            "csrfToken": get_token(request),  # A worker can't read the cookie.
            "isOn": browser.is_on(request),
            "isWanted": browser.is_wanted(request),
        }
    )


def _subscribe(request: HttpRequest, user: User) -> HttpResponse:
    if request.content_type == "multipart/form-data":  # Its body has been used up.
        return plain(_("That isn’t a browser’s push subscription."), 400)
    if len(request.body) > MOST_BYTES:
        return plain(_("That is too large to be a browser’s push subscription."), 413)
    if not SUBSCRIBING.spend(user.pk):
        return plain(_("That’s a lot of changes. Try again in an hour."), 429)
    response = HttpResponse(status=204)
    try:
        browser.turn_on(request, user, response)
    except Refused as refusal:
        return plain(str(refusal), 400)
    return response


@require_POST
def end_push(request: HttpRequest) -> HttpResponse:
    browser.turn_off(request)
    return HttpResponse(status=204)
