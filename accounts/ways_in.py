"""What a password is good for, once a feature lets another site vouch for people."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.decorators import View
from accounts.guests import current_user
from accounts.models import User
from config.runtime.hooks import Hook

METHOD = "socialaccount"  # In allauth's record of how a session has proved itself.
BY_PROVIDER = "by_provider"  # Among the `signal_kwargs` of a sign-in that the provider vouched for.


@dataclass(frozen=True)
class Provider:
    name: str
    is_only_way: bool
    knows: Callable[[User], bool]
    sign_in_route: str
    confirm_route: str  # Where someone who is signed in shows again who they are.
    return_route: str


SIGN_IN_PROVIDER = Hook[Callable[[], Provider | None]]("sign_in_provider")


def provider() -> Provider | None:
    return next(filter(None, (each() for each in SIGN_IN_PROVIDER)), None)


def provider_of(user: User) -> Provider | None:
    return found if (found := provider()) and found.knows(user) else None


def required_provider(user: User | None = None) -> Provider | None:
    """Superusers need none, so that the host can get in while it is down or wrongly set."""
    found = provider()
    return found if found and found.is_only_way and not (user and user.is_superuser) else None


def may_have_password(user: User) -> bool:
    """Where the provider is the only way in, a password serves just to link an account to it."""
    return not (required_provider(user) and provider_of(user))


def uses_password(user: User) -> bool:
    return user.has_usable_password() and may_have_password(user)


def refusal(request: HttpRequest, user: User, *, by_provider: bool) -> HttpResponse | None:
    """Turn away a password, passkey or reset link that is no way in on this site."""
    if by_provider or not (only := required_provider(user)):
        return None
    messages.error(request, _("On this site you sign in with %(name)s.") % {"name": only.name})
    return redirect(only.sign_in_route)


def entrance(view: View, *, admins_too: bool = False) -> View:
    """Lead to the provider's page instead, if that is the only way in."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        is_for_admin = admins_too and (request.method == "POST" or "admin" in request.GET)
        if (only := required_provider()) and not is_for_admin:
            return redirect(reverse(only.sign_in_route, query=request.GET))
        return view(request)

    return guarded


def password_page(view: View) -> View:
    """Lead back to the account if a password is of no use to it."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        user = current_user(request)
        return redirect("account") if user and not may_have_password(user) else view(request)

    return guarded
