"""Answers for requests that can't be served. They read no session, database or body."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def bare_notice(request: HttpRequest, title: str, text: str, status: int) -> HttpResponse:
    if "HX-Request" in request.headers:  # The page shows plain text as a toast.
        return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
    page = render_to_string("notice.html", {"title": title, "text": text})
    return HttpResponse(page, status=status)
