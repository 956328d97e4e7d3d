"""The address to give to other people."""

from collections.abc import Mapping
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

# `serve` puts the machine's network address under this key of every ASGI scope.
LAN_URL = "boyoboink.lan_url"


def public_origin(origin: str, scope: Mapping[str, Any]) -> str:
    """A host who browses to localhost must not send that address to a friend's phone."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    return scope.get(LAN_URL, origin) if _is_this_machine_only(origin) else origin


def public_origin_of(request: HttpRequest) -> str:
    return public_origin(f"{request.scheme}://{request.get_host()}", getattr(request, "scope", {}))


def _is_this_machine_only(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
