"""What a password is good for, once a feature lets another site vouch for people."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from allauth.account import app_settings
from allauth.account.authentication import get_authentication_records
from allauth.account.internal.flows.reauthentication import is_reauthentication_required
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest, View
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


def reauthentication_methods(user: User, usual: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The provider may stand in for a password, and never for a second factor."""
    if not (found := provider_of(user)) or any(each["id"].startswith("mfa") for each in usual):
        return usual
    own = {
        "id": METHOD,
        "description": _("Use %(name)s") % {"name": found.name},
        "url": reverse(found.confirm_route),
    }
    return [*usual, own] if uses_password(user) else [own]


def provider_just_confirmed(request: HttpRequest) -> bool:
    """allauth's own check fails anyone who has neither a password nor a second factor."""
    since = time.time() - app_settings.REAUTHENTICATION_TIMEOUT
    return any(
        each["method"] == METHOD and each.get("reauthenticated") and each["at"] > since
        for each in get_authentication_records(request, current_user(request))
    )


def confirmed_without_password(request: HttpRequest, user: User) -> bool:
    """Say whether the provider stands in for their password, first sending them there if need be.

    allauth's `ReauthenticationRequired` would keep a posted form, and might send it days later.
    """
    if uses_password(user) or not (found := provider_of(user)):
        return False
    if not provider_just_confirmed(request) and is_reauthentication_required(request, app=""):
        page = reverse(found.confirm_route, query={"next": request.get_full_path()})
        raise ImmediateHttpResponse(redirect(page))
    return True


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
    """A first password needs the provider's word, or a borrowed browser could take the account."""

    @wraps(view)
    def guarded(request: SignedInRequest) -> HttpResponseBase:
        if not may_have_password(request.user):
            return redirect("account")
        confirmed_without_password(request, request.user)
        return view(request)

    return guarded
