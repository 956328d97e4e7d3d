"""Which lane of the page queue a request takes, and what it is told if that has no room."""

from random import randint
from time import monotonic

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes
from django.utils.log import log_response
from django.utils.translation import gettext as _

from config.runtime.error_pages import bare_notice
from config.runtime.page_queue import Lane

TURNED_AWAY = "boyoboink.turned_away"  # A key of `request.META`.
RETRY_SECONDS = 4, 9  # Any in this range, so that a crowd doesn't come back all at once.
RETURNS_A_SECOND, LONGEST_LINE_SECONDS = 8, 50

NEWS_HEADER = "News"  # From static/js/watching.js.
_NEWS_LANES = {"urgent": Lane.URGENT_NEWS, "calm": Lane.NEWS}
_ALWAYS_OPEN = ("/r/", "/admin/")
# A browser has this while it follows a redirect, which is the second half of what it began.
_ONWARD_COOKIE, _ONWARD_SECONDS = "onward", 3
_LEADING_ON = ("Location", "HX-Redirect", "HX-Refresh")


def lane_of(request: HttpRequest) -> Lane:
    """By the request alone, as this runs on the event loop. It is no defence against a flood."""
    headers = request.headers
    if lane := _NEWS_LANES.get(headers.get(NEWS_HEADER, "")):
        return lane
    is_part_of_a_page = "Referer" in headers and "text/html" not in headers.get("Accept", "")
    has_begun = (
        request.method not in ("GET", "HEAD")
        or is_part_of_a_page
        or request.path.startswith(_ALWAYS_OPEN)
        or _ONWARD_COOKIE in request.COOKIES
        or "Authorization" in headers  # An outside bot, or a monitor.
    )
    return Lane.PRESS if has_begun else Lane.VISIT


def mark_redirect(response: HttpResponseBase) -> None:
    if any(name in response for name in _LEADING_ON):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            _ONWARD_COOKIE, "1", _ONWARD_SECONDS, secure=secure, httponly=True, samesite="Lax"
        )


class TurnedAwayMiddleware(MiddlewareMixin):
    """This goes after the security headers, and before anything that reads a form or a session."""

    _line_ends_at = 0.0

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if TURNED_AWAY not in request.META:
            return None
        with translation.override(translation.get_language_from_request(request)):
            response = _answer(request)
        response["Retry-After"] = randint(*RETRY_SECONDS)
        response["Cache-Control"] = "no-store"
        if lane_of(request) is Lane.VISIT:
            response["Retry-After"] = randint(*RETRY_SECONDS) + self._join_line()
            # Without an address, a browser at one with an anchor only scrolls.
            here = escape_leading_slashes(request.get_full_path())
            response["Refresh"] = f"{response['Retry-After']}; url={here}"
        # Or Django would log each as an error.
        log_response("Full: %s", request.path, response=response, request=request, level="info")
        return response

    def _join_line(self) -> int:
        """Seconds for those turned away earlier. A crowd's returns would keep the site full."""
        now = monotonic()
        ahead = min(max(0, self._line_ends_at - now), LONGEST_LINE_SECONDS)
        self._line_ends_at = now + ahead + 1 / RETURNS_A_SECOND
        return int(ahead)


def _answer(request: HttpRequest) -> HttpResponse:
    match lane_of(request):
        case Lane.NEWS | Lane.URGENT_NEWS:
            return HttpResponse(status=204)  # The page stays as it is, and asks again.
        case Lane.VISIT:
            text = _(
                "The site is full just now. Matches under way go on, "
                "and this page will try again within a minute."
            )
        case Lane.PRESS:
            text = _("The site is full just now, so nothing was changed. Try again in a minute.")
    return bare_notice(request, _("Please wait"), text, 503, "full.html")
