"""A form that is sent twice is carried out once, and both senders get the same answer.

The browser keeps only the second answer. Without this, a visitor's double tap would make a guest
whose cookie nobody holds.
"""

import time
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

from config.runtime.waiting import release_slot_and_connection

FIELD = "form_id"  # New for each drawing of a form, from the `form_guard` tag.
HEADER = "Press-Id"  # New for each press of an HTMX control, from static/js/forms.js.
REMEMBERED_SECONDS = 20
TIMEOUT_SECONDS = 10
_PENDING = "pending"


class ResubmissionMiddleware:
    """This goes before the session middleware, so that a stored response has its cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        key = _key(request)
        if key and (answer := _claim_or_await(key)):
            return answer
        response = self.get_response(request)
        # A page's form that worked ends in a redirect. One that didn't may be sent again.
        worked = (
            response.status_code < 400
            if HEADER in request.headers
            else 300 <= response.status_code < 400
        )
        if key and worked:
            kept = response.content, response.status_code, dict(response.headers), response.cookies
            cache.set(key, kept, REMEMBERED_SECONDS)
        elif key:
            cache.delete(key)
        return response


def _key(request: HttpRequest) -> str | None:
    if request.method != "POST":
        return None
    sender = request.headers.get(HEADER) or request.POST.get(FIELD)
    if not sender and settings.SESSION_COOKIE_NAME not in request.COOKIES:
        sender = request.COOKIES.get(settings.CSRF_COOKIE_NAME)  # It changes once they are let in.
    if not sender:
        return None
    files = [(file.name, file.size) for _, each in request.FILES.lists() for file in each]
    form = ascii((sender, request.get_full_path(), list(request.POST.lists()), files))
    return f"sent:{salted_hmac(__name__, form).hexdigest()}"


def _claim_or_await(key: str) -> HttpResponse | None:
    """Wait for the response to an earlier submission, or return `None` if this is the first."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not cache.add(key, _PENDING, REMEMBERED_SECONDS) and time.monotonic() < deadline:
        if isinstance(kept := cache.get(key), tuple):
            content, status, headers, cookies = kept
            to = headers.pop("Location", None)
            answer = (
                HttpResponseRedirect(to)
                if to
                else HttpResponse(content, None, status, headers=headers)
            )
            answer.cookies = cookies
            return answer
        release_slot_and_connection()
        time.sleep(0.05)
    return None
