from typing import Any
from urllib.parse import urlsplit

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import path, re_path

from config.runtime.hooks import Hook
from games.live.consumer import TableConsumer
from games.live.page_socket import PageSocket

# The start of some paths, and the ASGI application for their sockets, which checks who opens them.
SOCKETS = Hook[tuple[str, Any]]("sockets")

_deny: Any = WebsocketDenier.as_asgi()
_table: Any = TableConsumer.as_asgi()
_page: Any = PageSocket.as_asgi()
_routes: list[Any] = [
    path("ws/r/<slug:code>/", _table),
    path("ws/page/", _page),
    re_path("", _deny),
]
_browsers: Any = URLRouter(_routes)


def _is_same_origin(scope: Any) -> bool:
    """Compares the port too, which Channels' own validator doesn't."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    origin = headers.get(b"origin", "")
    if origin and origin == settings.SITE_URL:
        return True
    return origin in (f"{scheme}://{headers.get(b'host')}" for scheme in _schemes())


def _schemes() -> tuple[str, ...]:
    return (urlsplit(settings.SITE_URL).scheme,) if settings.SITE_URL else ("http", "https")


def same_origin_only(application: Any) -> Any:
    """For sockets that go by a cookie, which a browser also sends from another site's page."""

    async def checked(scope: Any, receive: Any, send: Any) -> None:
        await (application if _is_same_origin(scope) else _deny)(scope, receive, send)

    return checked


async def websocket(scope: Any, receive: Any, send: Any) -> None:
    for prefix, application in SOCKETS:
        if scope["path"].startswith(prefix):
            await application(scope, receive, send)
            return
    await same_origin_only(_browsers)(scope, receive, send)
