from contextlib import suppress

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.guests import current_user
from games.signals import page_shown


class PageShownMiddleware(MiddlewareMixin):
    """Sends `page_shown`. A page that has no use for the session isn't made to read it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = request.method == "GET" and response.get("Content-Type", "").startswith(
            "text/html"
        )
        is_shown = (
            response.status_code < 500 and "Sec-Purpose" not in request.headers
        )  # Prefetched.
        if is_page and is_shown and request.session.accessed and (user := current_user(request)):
            with suppress(DatabaseError):  # Pages can still be read while the disk is full.
                page_shown.send(type(self), request=request, user=user)
        return response
