"""What every socket to a room does, whoever holds it and whatever it is sent."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable
from contextlib import suppress
from io import BytesIO
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.handlers.asgi import ASGIRequest

from config.runtime import disk
from config.runtime.server import throttle
from config.runtime.server.close_codes import TOO_MANY_MESSAGES, TRY_AGAIN
from games.engine.moves import IllegalMove, MalformedMove
from games.engine.text import gettext_noop
from games.live import database
from games.live.hub import hub
from games.live.room import LiveRoom
from games.rooms.screens.room import Change
from games.rooms.services.sessions import Credential, RoomKey

logger = logging.getLogger(__name__)

_NOT_SAVED = gettext_noop("Your move couldn’t be saved. Try again in a moment.")
_DISK_FULL = gettext_noop("Your move couldn’t be saved, as the site’s disk is full.")


class Socket(AsyncWebsocketConsumer, ABC):
    """It has no channel of its own: the hub listens for the whole process."""

    TOO_FAST: str
    _has_left = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, and visits a thread that all sockets
        # share, where one slow query would stall every table.
        self.scope, self.base_send, self._throttle = scope, send, throttle.Throttle()
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            self._part()  # Also when the server cancels a socket or a handler fails.

    async def connect(self) -> None:
        await self.accept()  # At once, as daphne gives a handshake only 5 s.
        # As a request, so that a socket's headers and cookies are read as a page's.
        await self._greet(ASGIRequest(self.scope | {"method": "GET"}, BytesIO()))

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # One closing socket must not keep a move from the others.
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def dismiss(self, code: int = TRY_AGAIN) -> None:
        if not self._has_left:
            self._part()
            await self._close(code)

    async def _close(self, code: int) -> None:
        await self.close(code)

    def _part(self) -> None:
        self._has_left = True

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._has_left:
            return
        if self._throttle.allows():
            await self._hear(text_data)
        elif self._throttle.dropped == 1:
            await self._refuse(self.TOO_FAST)
        elif self._throttle.dropped > throttle.PATIENCE:
            await self.dismiss(TOO_MANY_MESSAGES)

    async def websocket_overrun(self, message: dict[str, Any]) -> None:
        """Our server has stopped reading a socket that sent too much."""
        await self.dismiss(message["code"])

    @abstractmethod
    async def _greet(self, request: ASGIRequest) -> None: ...

    @abstractmethod
    async def _hear(self, text: str | None) -> None: ...

    @abstractmethod
    async def _refuse(self, reason: str) -> None: ...


class RoomSocket(Socket):
    credential: Credential | RoomKey
    session = code = ""
    user_id = 0
    room: LiveRoom | None = None
    _arrival: asyncio.Event | None = None  # There until the socket is let in or turned away.

    @abstractmethod
    async def show(self, change: Change = Change.ANY) -> None: ...

    async def _queue_at_gate(self, key: str) -> bool:
        self.session, self.code = key, self.scope["url_route"]["kwargs"]["code"].upper()
        self._arrival = asyncio.Event()
        if not (has_place := hub.gate.join(self)):
            await self.dismiss()
        return has_place

    def belongs(self, room: LiveRoom, user_id: int) -> bool:
        return user_id in room.snapshot.members

    def enter(self, room: LiveRoom, user_id: int) -> bool:
        if self._has_left:
            return False
        self.user_id, self.room = user_id, room
        room.join(self)
        return True

    def _part(self) -> None:
        super()._part()
        room, self.room = self.room, None
        if room:
            hub.admission.part(room, self)
        hub.gate.leave(self)
        self._end_wait()

    def _end_wait(self) -> None:
        if self._arrival:
            self._arrival.set()
        self._arrival = None

    async def _attempt(self, move: Awaitable[None]) -> None:
        """Wait for a move to be made, and say why if it isn't."""
        try:
            await move
        except (IllegalMove, MalformedMove) as error:
            await self._refuse_move(error)
        except database.FAILURES as error:
            logger.warning("A move in room %s was not stored: %s", self.code, error)
            is_full = await asyncio.to_thread(disk.is_cause_of, error)
            await self._refuse(_DISK_FULL if is_full else _NOT_SAVED)

    async def _refuse_move(self, error: IllegalMove | MalformedMove) -> None:
        await self._refuse(error.args[0])
