"""Redirects links that a chat app ended with punctuation, as in "(join /r/ABC234/), quick"."""

import re
from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

# A dot, dash or underscore inside a word is ours, as in "my-data.zip".
_JUNK = re.compile(r"[^A-Za-z0-9._-]|[._-](?![A-Za-z0-9])")
_MAX_SEGMENTS = 8
# Pages whose query is shared with them, and holds no free text.
_SHARED_QUERIES = {"replay"}
_CLEAN_QUERY = re.compile(r"[A-Za-z0-9=&_-]*")


class PastedLinkMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *arguments: object) -> HttpResponse | None:
        route, query = request.resolver_match, request.META.get("QUERY_STRING", "")
        if request.method != "GET" or not route or route.url_name not in _SHARED_QUERIES:
            return None
        clean = _CLEAN_QUERY.match(query)
        if clean and clean[0] != query and "=" not in query[clean.end() :]:
            return _redirect(request.path_info, clean[0])
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code != 404 or request.method not in ("GET", "HEAD"):
            return response
        # A view's own "not found" stands, and CommonMiddleware adds a missing slash.
        if request.resolver_match or is_valid_path(f"{request.path_info}/"):
            return response
        path = next(filter(is_valid_path, _shortenings(request.path_info)), None)
        return _redirect(path, request.META.get("QUERY_STRING", "")) if path else response


def _shortenings(path: str) -> Iterator[str]:
    """Yield the path cut at each place where stray characters could begin, longest first."""
    yield path.rstrip("/") + "/"
    segments = path.split("/")[:_MAX_SEGMENTS]
    for index in reversed(range(1, len(segments))):
        if junk := _JUNK.search(segments[index]):
            cut = "/".join([*segments[:index], segments[index][: junk.start()]])
            yield from (cut, f"{cut}/")


def _redirect(path: str, query: str) -> HttpResponse:
    return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))
