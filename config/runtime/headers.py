"""Replaces request headers that would set the root path or make Django raise an exception."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.core.handlers.asgi import ASGIRequest

# Stands in for a Content-Type that Django can't make a request with. A page refuses it.
UNREADABLE_TYPE = "invalid/invalid"


class HeaderMiddleware:
    """ASGI middleware, so that it covers pages and sockets under any server."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Mapping[str, Any], receive: Any, send: Any) -> None:
        # Django joins a repeated header with commas, so each is judged as it will read it.
        headers = scope.get("headers", [])
        for name, (parse, stand_in) in _CHECKS.items():
            try:
                parse(b",".join(value for key, value in headers if key == name).decode("latin-1"))
            except (TypeError, ValueError):
                headers = [*(each for each in headers if each[0] != name), (name, stand_in)]
        # daphne takes the root path from a header, and Django puts it before every address that
        # it reverses. The site is always at the root.
        await self.inner({**scope, "headers": headers, "root_path": ""}, receive, send)


def _read_type(value: str) -> None:
    headers = [(b"content-type", value.encode("latin-1"))]
    ASGIRequest({"method": "GET", "path": "/", "headers": headers}, BytesIO())


def _read_host(value: str) -> None:
    urlsplit(f"//{value}")


_CHECKS = {
    b"content-type": (_read_type, UNREADABLE_TYPE.encode()),
    b"host": (_read_host, b""),  # Django refuses an empty one.
}
