"""Who may open a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django_htmx.middleware import HtmxDetails

from accounts.models import User

View = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    """The request's type behind `login_required` or `registered_required`."""

    user: User
    htmx: HtmxDetails


def is_registered(user: object) -> bool:
    return isinstance(user, User) and not user.is_guest


registered_required = user_passes_test(is_registered)


def button_on(page: str) -> Callable[[View], View]:
    """For a view that takes only POST. Signing in from an old page comes back to it with a GET."""

    def decorate(view: View) -> View:
        @wraps(view)
        def posted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            return view(request, *args, **kwargs) if request.method == "POST" else redirect(page)

        return posted

    return decorate


def unless_registered(view: View) -> View:
    """For the ways in, which visitors and guests need and nobody else does."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return redirect("home") if is_registered(request.user) else view(request, *args, **kwargs)

    return guarded
