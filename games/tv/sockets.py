"""A room's socket, with a television's key and layout. It takes nothing but heartbeats."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from games.live import messages
from games.live.consumer import TableConsumer
from games.live.room import LiveRoom
from games.live.routing import same_origin_only
from games.rooms.screens.room import Change
from games.rooms.screens.viewer import Viewer
from games.screens.regions import Screen
from games.tv.screens import screen_for
from games.tv.services import access

PREFIX = "/ws/tv/"

_connected: set["TelevisionSocket"] = set()


def connected_ids() -> set[int]:
    """The televisions that hold a socket to this process. Any thread may ask."""
    return {-each.user_id for each in _connected.copy()}


class TelevisionSocket(TableConsumer):
    credential = access.TELEVISION_KEY
    cookie = access.COOKIE

    def belongs(self, room: LiveRoom, user_id: int) -> bool:
        return access.flag_of(user_id) in room.snapshot.flags

    def enter(self, room: LiveRoom, user_id: int) -> bool:
        if has_entered := super().enter(room, user_id):
            _connected.add(self)
        return has_entered

    def _part(self) -> None:
        super()._part()
        _connected.discard(self)

    async def _hear(self, text: str | None) -> None:
        if text == messages.PING:
            await super()._hear(text)

    def _draw(self, viewer: Viewer, change: Change) -> Screen:
        return self._screen if self._screen and change is Change.CHAT else screen_for(viewer)


_television: Any = TelevisionSocket.as_asgi()
_deny: Any = WebsocketDenier.as_asgi()
_routes: list[Any] = [path(f"{PREFIX[1:]}<slug:code>/", _television), re_path("", _deny)]
application = same_origin_only(URLRouter(_routes))
