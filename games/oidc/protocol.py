"""The trip to the provider and back, on allauth's client. No token outlives this module."""

import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from allauth.socialaccount.models import SocialApp, SocialToken
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from requests import HTTPError

from config.environment import is_protected
from games.errors import Refused
from games.oidc.identity import Identity

logger = logging.getLogger(__name__)

MAX_AGE_SECONDS = 60  # How old a sign-in may be and still count as new. Some providers refuse 0.
_NAME_CLAIMS = ("preferred_username", "nickname", "name", "given_name")
_MOST_CHARACTERS = 254
_OAUTH_ERROR = re.compile(r"\b(?:invalid|unauthorized|unsupported)_[a-z_]{1,20}\b")


class Nonsense(Exception):
    """An answer that breaks the protocol. The message is for the host, and holds no secret."""


@dataclass(frozen=True)
class Trip:
    """What was kept in the session while someone was at the provider."""

    purpose: str
    query: dict[str, str]  # Where they were going, and their invitation.
    nonce: str
    verifier: str
    began_at: float


class _Client(OpenIDConnectOAuth2Adapter):
    def __init__(self, provider: "_Provider") -> None:
        super().__init__(provider.request, provider.sub_id)
        self._provider = provider

    def get_provider(self) -> "_Provider":
        return self._provider

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return request.build_absolute_uri(reverse("oidc_callback"))

    @property  # On Python 3.11, `cached_property` would have every visitor wait on one lock.
    def openid_config(self) -> dict[str, Any]:
        """Read on each trip, so that nobody is sent to a provider that is down."""
        config: dict[str, Any] = super().openid_config
        if config["issuer"].rstrip("/") != settings.OIDC_ISSUER:
            raise Nonsense(f"it calls itself {config['issuer']!r:.200}, which isn't OIDC_ISSUER")
        # allauth leaves it to TLS, and not to a signature, to show where an ID token came from.
        for name in ("authorization_endpoint", "token_endpoint", "userinfo_endpoint"):
            if name in config and not is_protected(config[name]):
                raise Nonsense(f"its {name} isn't https")
        self._provider.app.settings["fetch_userinfo"] = "userinfo_endpoint" in config
        # The standard's default, which allauth doesn't assume.
        return {"token_endpoint_auth_methods_supported": ["client_secret_basic"]} | config


class _Provider(OpenIDConnectProvider):
    def __init__(self, request: HttpRequest) -> None:
        app = SocialApp(
            provider=self.id,
            provider_id=settings.OIDC_ISSUER,
            client_id=settings.OIDC_CLIENT_ID,
            secret=settings.OIDC_CLIENT_SECRET,
            settings={"server_url": settings.OIDC_ISSUER, "oauth_pkce_enabled": True},
        )
        super().__init__(request, app)

    def get_oauth2_adapter(self, request: HttpRequest) -> _Client:
        return _Client(self)


@contextmanager
def _asking(step: str) -> Iterator[None]:
    """Nonsense can raise anything inside allauth, with a message that quotes a code or token."""
    try:
        yield
    except Exception as error:
        codes = _OAUTH_ERROR.findall(str(error))[:1]
        if isinstance(error, HTTPError) and error.response is not None:
            codes = [f"status {error.response.status_code}"]
        cause = type(error.__cause__ or error).__name__
        reason = str(error) if isinstance(error, Nonsense) else ", ".join([cause, *codes])
        logger.warning("The OpenID Connect provider failed at %s: %s.", step, reason)
        words = _("%(name)s isn’t answering as it should, so nothing has changed. Try again soon.")
        raise Refused(words % {"name": settings.OIDC_NAME}) from None


def begin(request: HttpRequest, purpose: str, query: dict[str, str], *, afresh: bool) -> str:
    """Return the provider's address for this person."""
    data = {"query": query, "nonce": get_random_string(32), "began_at": time.time()}
    asked = {"nonce": data["nonce"]}
    if afresh:
        asked |= {"prompt": "login", "max_age": MAX_AGE_SECONDS}
    scope = ["openid"] if afresh else ["openid", "profile", "email"]
    with _asking("discovery"):
        sent = _Provider(request).redirect(
            request, purpose, data=data, auth_params=asked, scope=scope
        )
    # allauth adds a second "?" to an endpoint that has a query of its own.
    address = urlsplit(str(sent.url))
    return address._replace(query=address.query.replace("?", "&")).geturl()


def end(request: HttpRequest) -> Trip | None:
    """Find the trip that this browser is back from. Each is found once, within ten minutes."""
    try:
        state = _Provider(request).unstash_redirect_state(request, request.GET.get("state", ""))
    except PermissionDenied:
        return None
    return Trip(state["process"], verifier=state["pkce_code_verifier"], **state["data"])


def identify(request: HttpRequest, trip: Trip) -> Identity:
    """Exchange the code for who they are."""
    if (error := request.GET.get("error", "")) == "access_denied":
        words = _("%(name)s didn’t sign you in, so nothing has changed.")
        raise Refused(words % {"name": settings.OIDC_NAME})
    with _asking("sign-in"):
        if error or "code" not in request.GET:
            raise Nonsense(f"it sent back no code, and the error {error!r:.40}")
    with _asking("the exchange of a code"):
        provider = _Provider(request)
        client, app = provider.get_oauth2_adapter(request), provider.app
        tokens = client.get_access_token_data(
            request, app, client.get_client(request, app), trip.verifier
        )
        if not tokens.get("id_token"):
            raise Nonsense("it gave no ID token")
        token = SocialToken(token=tokens["access_token"])
        login = client.complete_login(request, app, token, response=tokens)
        return _read(trip, **login.account.extra_data)


def _read(trip: Trip, id_token: dict[str, Any], userinfo: Any = None) -> Identity:
    """allauth has checked the ID token's issuer, audience and expiry."""
    subject, userinfo = id_token["sub"], userinfo or id_token
    if id_token.get("nonce") != trip.nonce:
        raise Nonsense("its ID token is for another sign-in")
    if not (isinstance(subject, str) and subject.isprintable()) or userinfo["sub"] != subject:
        raise Nonsense("it didn't name one subject")
    claims, of_email = id_token | userinfo, userinfo if "email" in userinfo else id_token
    # Each span is read on one clock, as the provider's and ours may differ. One that keeps no time
    # is taken to have obeyed `prompt`, or its people could never delete their accounts.
    age = id_token["iat"] - (id_token.get("auth_time") or id_token["iat"])
    return Identity(
        subject=subject,
        names=[name for claim in _NAME_CLAIMS if (name := _text(claims.get(claim)))],
        email=_text(of_email.get("email")).lower(),
        is_email_verified=of_email.get("email_verified") in (True, "true"),
        is_fresh=age <= time.time() - trip.began_at + MAX_AGE_SECONDS,
    )


def _text(claim: object) -> str:
    return claim if isinstance(claim, str) and len(claim) <= _MOST_CHARACTERS else ""
