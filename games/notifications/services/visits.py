"""A notice is read when its page is shown, however its reader came there."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User

_KEY = "notifications.unread"


class Unread(NamedTuple):
    here: list[int]  # The ids of those about this page.
    elsewhere: int  # How many others the inbox lists.


def unread_on(request: HttpRequest, user: User) -> Unread:
    """One query for each request, shared by the bell and `read_notices_of_page`."""
    if _KEY not in request.META:
        rows = user.notifications.unread().order_by().values_list("pk", "path", "is_listed")
        page = _page_of(request)
        here = {pk for pk, path, _is_listed in rows if page_at(path) == page}
        elsewhere = sum(is_listed and pk not in here for pk, _path, is_listed in rows)
        request.META[_KEY] = Unread(list(here), elsewhere)
    unread: Unread = request.META[_KEY]
    return unread


def read_notices_of_page(request: HttpRequest, user: User) -> None:
    if _page_of(request) and (here := unread_on(request, user).here):
        user.notifications.filter(pk__in=here).mark_read()


def page_at(path: str) -> str:
    return unquote(urlsplit(path).path)


def _page_of(request: HttpRequest) -> str | None:
    """A poll is no visit, except the one that brings a review to the page that asked for it."""
    route = request.resolver_match
    if request.method != "GET":
        return None
    if route and route.url_name == "review":
        return reverse("match", kwargs=route.kwargs)
    return None if "HX-Request" in request.headers else request.path
