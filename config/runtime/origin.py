"""The site's public address, for links that are mailed or given to other people."""

from collections.abc import Mapping
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.http.request import split_domain_port

# `serve` puts the machine's network address under this key of every ASGI scope.
LAN_URL = "boyoboink.lan_url"


def public_origin(origin: str, scope: Mapping[str, Any]) -> str:
    """Return the origin to share. A host on localhost gets the machine's network address."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    return scope.get(LAN_URL, origin) if is_this_machine_only(origin) else origin


def public_origin_of(request: HttpRequest) -> str:
    return public_origin(f"{request.scheme}://{request.get_host()}", getattr(request, "scope", {}))


def is_this_machine_only(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


class SiteRequest(ASGIRequest):
    """Builds absolute links from the settings, as ALLOWED_HOSTS passes `localhost` and any port."""

    def build_absolute_uri(self, location: str | None = None) -> str:
        link = urlsplit(super().build_absolute_uri(location))
        if link.netloc == self.get_host():
            own = urlsplit(self._origin())
            link = link._replace(scheme=own.scheme, netloc=own.netloc)
        return link.geturl()

    def _origin(self) -> str:
        if settings.SITE_URL:
            return str(settings.SITE_URL)
        host = self.get_host()
        # With mail on, the name is one of this machine's. Only a proxy knows its own port.
        if settings.EMAIL_ENABLED and not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
            host = f"{split_domain_port(host)[0]}:{self.get_port()}"
        return f"{self.scheme}://{host}"
