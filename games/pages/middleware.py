from contextlib import suppress

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.guests import current_user
from games.signals import page_shown


class PageShownMiddleware(MiddlewareMixin):
    """Sends `page_shown`. A page that has no use for the session isn't made to read it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not (_is_shown(request, response) and request.session.accessed):
            return response
        if user := current_user(request):
            with suppress(DatabaseError):  # Pages can still be read while the disk is full.
                page_shown.send(type(self), request=request, user=user)
        return response


def _is_shown(request: HttpRequest, response: HttpResponse) -> bool:
    is_html = response.get("Content-Type", "").startswith("text/html")
    is_prefetched = "Sec-Purpose" in request.headers
    return request.method == "GET" and is_html and response.status_code < 500 and not is_prefetched
