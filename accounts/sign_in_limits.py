"""The limits on allauth's pages: signing up, signing in and changing a password."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from accounts.decorators import View
from accounts.likeness import name_key
from accounts.limits import Limit, address_of
from accounts.models import User

SIGN_UPS = Limit("sign-ups", most=100, seconds=3600)
SIGN_INS = Limit("sign-ins", most=60, seconds=60)
FAILURES_BY_ADDRESS = Limit("failures-by-address", most=30, seconds=60)
FAILURES_BY_NAME = Limit("failures-by-name", most=8, seconds=300)
RESETS_BY_ADDRESS = Limit("resets-by-address", most=20, seconds=60)
RESETS_BY_EMAIL = Limit("resets-by-email", most=5, seconds=60)
RESET_LINKS = Limit("reset-links", most=20, seconds=60)
PASSWORD_CHANGES = Limit("password-changes", most=5, seconds=60)


def rate_limited(
    view: View, limit: Limit, by: Callable[[HttpRequest], object] = address_of
) -> View:
    """Limit every method but GET and HEAD, since Django's form views treat PUT as POST."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method in ("GET", "HEAD") or limit.spend(by(request)):
            return view(request, *args, **kwargs)
        return render(request, "429.html", status=429)

    return guarded


def user_key(request: HttpRequest) -> object:
    return request.user.pk


def email_key(request: HttpRequest) -> str:
    return digest(name_key(request.POST.get("email", "")))


def lock_of(username: str) -> str:
    """Return the key under which failed sign-ins are counted, from the account's password hash.

    Every spelling of the name then shares a count, and a new password lifts the lock-out, whether
    it is set by mail, in the admin or with `changepassword`.
    """
    accounts = User.objects.filter(username__iexact=username).order_by("pk")
    return digest(repr(list(accounts.values_list("pk", "password")) or username.lower()))


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
