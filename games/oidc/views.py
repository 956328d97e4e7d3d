from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.login import record_authentication
from allauth.account.internal.flows.reauthentication import resume_request
from allauth.account.utils import complete_signup, get_next_redirect_url, perform_login
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import ways_in
from accounts.decorators import SignedInRequest, View, is_registered
from accounts.forms import PasswordCheckForm
from accounts.guests import current_user
from accounts.models import User
from accounts.second_factor import proof
from games.errors import Refused
from games.oidc import links, newcomers, protocol
from games.oidc.forms import ClaimForm, NewcomerForm
from games.oidc.protocol import Identity

# Why someone goes to the provider. Each is also the page to which a failure brings them back.
SIGN_IN, LINK, CONFIRM = "account_login_oidc", "oidc_link", "oidc_confirm"


def if_configured(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if not settings.OIDC_ISSUER:
            raise Http404
        return view(request)

    return never_cache(guarded)


def _named(words: str) -> str:
    return words % {"name": settings.OIDC_NAME}


def _query(request: HttpRequest) -> dict[str, str]:
    """What is carried from page to page: where they were going, and their invitation."""
    carried = {"next": get_next_redirect_url(request), "invitation": request.GET.get("invitation")}
    return {name: value for name, value in carried.items() if value and len(value) <= 2000}


def _carried(request: HttpRequest) -> QueryDict:
    """The same, for a template's `querystring` tag."""
    return QueryDict(urlencode(_query(request)))


def _back(request: HttpRequest, purpose: str, query: dict[str, str], why: str) -> HttpResponse:
    messages.error(request, why)
    return redirect(reverse(purpose, query=query))


def _leave(request: HttpRequest, purpose: str) -> HttpResponse:
    try:
        address = protocol.begin(request, purpose, _query(request), afresh=purpose != SIGN_IN)
    except Refused as refusal:
        return _back(request, purpose, _query(request), str(refusal))
    # Not a redirect: browsers hold each one after a form to the policy's `form-action`, and a
    # provider may pass people on to hosts that we can't know.
    response = render(request, "oidc/leaving.html", {"address": address})
    response["Refresh"] = f"0; url={address}"
    return response


def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _leave(request, SIGN_IN)
    return render(request, "oidc/sign_in.html", {"carried": _carried(request)})


def callback(request: HttpRequest) -> HttpResponse:
    if (trip := protocol.end(request)) is None:
        return _too_late(request)
    try:
        return _ON_RETURN[trip.purpose](request, protocol.identify(request, trip), trip.query)
    except Refused as refusal:
        return _back(request, trip.purpose, trip.query, str(refusal))


def _too_late(request: HttpRequest) -> HttpResponse:
    why = _("That sign-in was already used or has run out, so nothing has changed.")
    page = "account" if is_registered(request.user) else SIGN_IN
    return _back(request, page, _query(request), why)


def _signed_in(request: HttpRequest, identity: Identity, query: dict[str, str]) -> HttpResponse:
    """In place of allauth's flow, which would sign a guest out and so lose them for good."""
    if is_registered(request.user):  # In another tab.
        return redirect(query.get("next", "home"))
    if user := links.owner_of(identity.subject):
        return _enter(request, user, query)
    newcomers.keep(request, identity)
    return redirect(reverse("oidc_welcome", query=query))


def _enter(request: HttpRequest, user: User, query: dict[str, str], **more: Any) -> HttpResponse:
    """Through allauth's stages, so that a second factor is still asked for."""
    record_authentication(request, user, ways_in.METHOD)
    told = {ways_in.BY_PROVIDER: True, **more}
    response: HttpResponse = perform_login(
        request, user, redirect_url=query.get("next"), signal_kwargs=told
    )
    return response


def welcome(request: HttpRequest) -> HttpResponse:
    if (identity := newcomers.waiting(request)) is None:
        return _too_late(request)
    context: dict[str, object] = {"carried": _carried(request)}
    if not get_adapter(request).is_open_for_signup(request):
        return render(request, "oidc/closed.html", context)
    form = NewcomerForm(request, identity)
    if form.is_valid():
        try:
            user = form.save(request)
        except ValidationError as name_taken:
            form.add_error("username", name_taken)
        except Refused as refusal:  # They finished in another browser.
            return _back(request, SIGN_IN, _query(request), str(refusal))
        else:
            record_authentication(request, user, ways_in.METHOD)
            onward, told = _query(request).get("next"), {ways_in.BY_PROVIDER: True}
            done: HttpResponse = complete_signup(request, user, None, onward, told)
            return done
    return render(request, "oidc/welcome.html", context | {"form": form})


def claim(request: HttpRequest) -> HttpResponse:
    if (identity := newcomers.waiting(request)) is None:
        return _too_late(request)
    form = ClaimForm(request, identity)
    if form.is_valid():
        claimed_by = [settings.OIDC_ISSUER, identity.subject]
        return _enter(request, form.user, _query(request), claimed_by=claimed_by)
    return render(request, "oidc/claim.html", {"form": form, "carried": _carried(request)})


def link(request: SignedInRequest) -> HttpResponse:
    if links.is_linked(request.user):
        return redirect("account")
    form = PasswordCheckForm(request, request.user)
    if form.is_valid():
        return _leave(request, LINK)
    return render(request, "oidc/link.html", {"form": form})


def _linked(request: HttpRequest, identity: Identity, query: dict[str, str]) -> HttpResponse:
    if not (user := current_user(request)):
        return _too_late(request)
    links.link(user, identity.subject)
    messages.success(request, _named(_("You can now sign in with %(name)s.")))
    return redirect("account")


def unlink(request: SignedInRequest) -> HttpResponse:
    if not links.is_linked(request.user):
        return redirect("account")
    if obstacle := links.obstacle_to_unlinking(request.user):
        return _back(request, "account", {}, obstacle)
    form = PasswordCheckForm(request, request.user)
    if form.is_valid():
        links.unlink(request.user)
        messages.success(request, _named(_("%(name)s no longer signs you in here.")))
        return redirect("account")
    return render(request, "oidc/unlink.html", {"form": form})


def confirm(request: SignedInRequest) -> HttpResponse:
    if proof.is_fresh(request, request.user):
        return resume_request(request) or redirect("account")
    if (route := proof.route_for(request.user)) != CONFIRM:  # From an old page.
        return redirect(reverse(route, query=_query(request)))
    if request.method == "POST":
        return _leave(request, CONFIRM)
    return render(request, "oidc/confirm.html")


def _confirmed(request: HttpRequest, identity: Identity, query: dict[str, str]) -> HttpResponse:
    user = links.owner_of(identity.subject)
    if user != request.user:
        raise Refused(_named(_("You signed in to %(name)s as someone else. Try again.")))
    if not identity.is_fresh:
        words = _("%(name)s didn’t ask who you are. Sign out there, and try again.")
        raise Refused(_named(words))
    record_authentication(request, user, ways_in.METHOD, reauthenticated=True)
    return redirect(reverse(CONFIRM, query=query))


_ON_RETURN: dict[str, Callable[[HttpRequest, Identity, dict[str, str]], HttpResponse]] = {
    SIGN_IN: _signed_in,
    LINK: _linked,
    CONFIRM: _confirmed,
}
