"""Who may open a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django_htmx.middleware import HtmxDetails

from accounts.models import User

View = Callable[..., HttpResponseBase]
AnyView = TypeVar("AnyView", bound=Callable[..., object])  # It may be async.


class SignedInRequest(HttpRequest):
    """The request's type behind `login_required` or `registered_required`."""

    user: User
    htmx: HtmxDetails


def is_registered(user: object) -> bool:
    return isinstance(user, User) and not user.is_guest


registered_required = user_passes_test(is_registered)
unless_registered = user_passes_test(
    lambda user: not is_registered(user), login_url="home", redirect_field_name=None
)


def sessionless(view: AnyView) -> AnyView:
    """Mark a view that reads no session, so that it answers the banned as it does anyone else."""
    view.is_sessionless = True  # type: ignore[attr-defined]
    return view


def button_on(page: str) -> Callable[[View], View]:
    """Redirect anything but a POST to `page`, since signing in returns to a view with a GET."""

    def decorate(view: View) -> View:
        @wraps(view)
        def posted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            return view(request, *args, **kwargs) if request.method == "POST" else redirect(page)

        return posted

    return decorate
