"""Answers for requests that can't be served. They read no session, database or body."""

import sys

from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from config.runtime import disk, refusals, site_name

API_PATH = "/api/"


def bare_notice(
    request: HttpRequest, title: str, text: str, status: int, template: str = "notice.html"
) -> HttpResponse:
    if request.path.startswith(API_PATH):
        return JsonResponse({"error": text}, status=status)
    if "HX-Request" in request.headers:  # The page shows plain text as a toast.
        return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
    return _page(template, status, title=title, text=text)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        refusals.note(refusals.Cause.HOST)
    return _page("400.html", 400)


def server_error(request: HttpRequest) -> HttpResponse:
    """Names the cause, where it is one that the site's host can mend."""
    error = sys.exception()
    if disk.is_cause_of(error):
        text = _(
            "The site’s disk is full, so nothing new can be saved until its host makes room. "
            "Every move you saw is safe."
        )
        return bare_notice(request, _("The site’s disk is full"), text, 503)
    if isinstance(error, OperationalError | InterfaceError):
        text = _(
            "The site’s database isn’t answering. Every move you saw is safe, "
            "so try again in a moment."
        )
        return bare_notice(request, _("The site is having trouble"), text, 503)
    return _page("500.html", 500)


def _page(template: str, status: int, **words: str) -> HttpResponse:
    return HttpResponse(render_to_string(template, site_name.context() | words), status=status)
