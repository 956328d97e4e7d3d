"""A token is never sent unasked, as a cookie is, so these sockets are open to any origin."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from games.api.sockets.invitations import InvitationsSocket
from games.api.sockets.seat import SeatSocket
from games.api.sockets.unknown import UnknownSocket

_invitations: Any = InvitationsSocket.as_asgi()
_seat: Any = SeatSocket.as_asgi()
_unknown: Any = UnknownSocket.as_asgi()
_routes: list[Any] = [
    path("api/v1/invitations", _invitations),
    path("api/v1/rooms/<slug:code>/socket", _seat),
    re_path("", _unknown),
]
application: Any = URLRouter(_routes)
