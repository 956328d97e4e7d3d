"""A token is never sent unasked, as a cookie is, so these sockets are open to any origin."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from config.error_pages import API_PATH
from games.api.sockets import dealer
from games.api.sockets.invitations import InvitationsSocket, switchboard
from games.api.sockets.seat import SeatSocket
from games.api.sockets.unknown import UnknownSocket
from games.live import routing as people
from games.live.hub import hub

hub.chores += [switchboard.run, dealer.run]
hub.observers.append(switchboard.hurry)

_invitations: Any = InvitationsSocket.as_asgi()
_seat: Any = SeatSocket.as_asgi()
_unknown: Any = UnknownSocket.as_asgi()
_routes: list[Any] = [
    path("api/v1/invitations", _invitations),
    path("api/v1/rooms/<slug:code>/socket", _seat),
    re_path("", _unknown),
]
_bots: Any = URLRouter(_routes)


async def websocket(scope: Any, receive: Any, send: Any) -> None:
    await (_bots if scope["path"].startswith(API_PATH) else people.websocket)(scope, receive, send)
