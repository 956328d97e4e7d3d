"""Refuses what comes through a proxy that the settings don't describe.

The site would run half right: all visitors would share one address's limits, or no form would work.
"""

import logging
from collections.abc import Mapping
from typing import Any

from asgiref.sync import sync_to_async
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.runtime import refusals
from config.runtime.error_pages import API_PATH, bare_notice

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_WARNINGS = 60
_FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")

_deny: Any = WebsocketDenier.as_asgi()


def is_undeclared(headers: Mapping[str, str], *, has_tls: bool) -> bool:
    """Say whether the headers show a proxy that the settings don't describe.

    Forging them gains nothing, as they can only get their sender refused. `has_tls` is whether the
    server itself has the visitor's encrypted connection.
    """
    if not settings.ALLAUTH_TRUSTED_PROXY_COUNT and any(name in headers for name in _FORWARDING):
        return True
    return not settings.SITE_URL.startswith("https://") and _began_as_https(headers, has_tls)


def _began_as_https(headers: Mapping[str, str], has_tls: bool) -> bool:
    if headers.get("x-forwarded-proto", "").startswith("https"):
        return True
    # A proxy may add no header at all, but a browser says which page it is on.
    origin = headers.get("origin", "")
    is_ours = origin == f"https://{headers.get('host')}" or (
        origin.startswith("https://") and headers.get("sec-fetch-site") == "same-origin"
    )
    return is_ours and not has_tls


def request_is_undeclared(request: HttpRequest) -> bool:
    return is_undeclared(request.headers, has_tls=request.is_secure())


def _socket_is_undeclared(scope: Any) -> bool:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    return is_undeclared(headers, has_tls=scope.get("scheme") == "wss")


def warn() -> None:
    if cache.add("warned-of-a-proxy", True, SECONDS_BETWEEN_WARNINGS):
        refusals.note(refusals.Cause.PROXY)
        logger.warning(
            "A request was refused, as it seems to come through an undeclared proxy. If there is "
            "one, set TRUSTED_PROXIES to the number of proxies and SITE_URL to the public address."
        )


class UndeclaredProxyMiddleware(MiddlewareMixin):
    """This goes after the static files, which its page needs, and before any rate limit."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # A proxy that got a failed health check would show its own page in place of this one.
        if not request_is_undeclared(request) or request.path == reverse("healthz"):
            return None
        warn()
        is_api = request.path.startswith(API_PATH)
        language = "en" if is_api else translation.get_language_from_request(request)
        with translation.override(language):
            text = _(
                "Your request came through a proxy that this site hasn’t been told about. "
                "Its host should set TRUSTED_PROXIES to the number of proxies, "
                "and SITE_URL to its public address."
            )
            title = _("This site isn’t set up for its proxy")
            return bare_notice(request, title, text, 400, "undeclared_proxy.html")


class UndeclaredProxyGuard:
    """ASGI middleware that refuses sockets from an undeclared proxy."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if _socket_is_undeclared(scope):
            await sync_to_async(warn, thread_sensitive=False)()
            await _deny(scope, receive, send)
        else:
            await self.application(scope, receive, send)
