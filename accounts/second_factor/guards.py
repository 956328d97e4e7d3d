"""Which pages ask a session to show who is using it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest, View, registered_required
from accounts.guests import current_user
from accounts.models import User
from accounts.second_factor import factors, proof


def ask_for_proof(request: HttpRequest, user: User) -> HttpResponse:
    """Unlike allauth, this keeps no posted form to carry out later."""
    return redirect_to_login(request.get_full_path(), proof.route_for(user))


def require_fresh_proof(request: HttpRequest, user: User) -> None:
    if not proof.is_fresh(request, user):
        raise ImmediateHttpResponse(ask_for_proof(request, user))


def fresh_proof_required(view: View) -> View:
    """For a page that changes or reveals a way to sign in."""

    @wraps(view)
    def guarded(request: SignedInRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if proof.is_fresh(request, request.user):
            return view(request, *args, **kwargs)
        return ask_for_proof(request, request.user)

    return never_cache(registered_required(guarded))


class AdminGateMiddleware(MiddlewareMixin):
    """Staff have no powers outside the admin, so this one gate covers them all."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        user = current_user(request) if request.path.startswith(reverse("admin:index")) else None
        if not user or not factors.is_required_of(user) or proof.has_shown_factor(request, user):
            return None
        return ask_for_proof(request, user) if factors.has_any(user) else redirect("mfa_index")
