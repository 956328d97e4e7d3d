"""The socket between one browser tab and its room."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import get_language_from_request

from accounts.time_zones import zone_of
from config import disk
from games import clock
from games.engine.moves import IllegalMove, MalformedMove
from games.engine.table import RepeatedMove
from games.engine.text import gettext_noop
from games.invitations import public_origin
from games.language import in_language, translate
from games.live import database, messages, throttle
from games.live.close_codes import NOT_ALLOWED, TOO_MANY_MESSAGES, TRY_AGAIN
from games.live.hub import hub
from games.live.room import LiveRoom
from games.live.tasks import spawn
from games.screens import frames
from games.screens.board import Gap
from games.screens.cues import cues_since
from games.screens.regions import Screen, changes
from games.screens.room import Change, next_screen
from games.screens.viewer import Viewer

logger = logging.getLogger(__name__)

CLICK_SECONDS, QUEUED_SECONDS = 1.5, 3  # Between signs of life, while a page is kept waiting.

_NOT_SAVED = gettext_noop("Your move couldn’t be saved. Try again in a moment.")
_DISK_FULL = gettext_noop("Your move couldn’t be saved, as the site’s disk is full.")


def _request_of(scope: Any) -> ASGIRequest:
    """The handshake as a request, so that a socket's cookies and language are read as a page's."""
    return ASGIRequest(scope | {"method": "GET"}, BytesIO())


class TableConsumer(AsyncWebsocketConsumer):
    """It has no channel of its own: the hub listens for the whole process."""

    user_id = 0
    session: str
    room: LiveRoom | None = None
    code = ""
    _has_left = _owes_pong = False
    _arrival: asyncio.Event | None = None  # There until the socket is let in or turned away.
    _reassurance: asyncio.TimerHandle | None = None
    _screen: Screen | None = None
    _shown: tuple[int | None, int] = (None, 0)  # The match and entry that the screen is at.
    _alarm: clock.Alarm | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, and visits a thread that all sockets
        # share, where one slow query would stall every table.
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            self._part()  # Also when the server cancels a socket or a handler fails.

    async def connect(self) -> None:
        await self.accept()  # At once, as daphne gives a handshake only 5 s.
        request, self.code = _request_of(self.scope), self.scope["url_route"]["kwargs"]["code"]
        self.session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        self._origin = public_origin(request.headers["Origin"], self.scope)
        self._zone, self._language = zone_of(request.COOKIES), get_language_from_request(request)
        self._throttle, self._arrival = throttle.Throttle(), asyncio.Event()
        hub.start()
        if not hub.gate.join(self):
            await self.dismiss()
        else:
            self._reassure(QUEUED_SECONDS, lambda: messages.PONG)

    def enter(self, room: LiveRoom, user_id: int) -> bool:
        if self._has_left:
            return False
        seen = messages.read_last_seen(self.scope["query_string"], room.snapshot.match_id)
        self.user_id, self.room = user_id, room
        self._gap = None if seen is None else Gap(seen, clock.now())
        room.join(self)
        return True

    def _part(self) -> None:
        room, self.room, self._has_left = self.room, None, True
        if room:
            hub.admission.part(room, self)
        hub.gate.leave(self)
        self._end_wait()
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._screen = None

    def _end_wait(self) -> None:
        if self._arrival:
            self._arrival.set()
            self._stop_reassuring()
        self._arrival = None

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # One browser's closing socket must not keep a move from the others.
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def dismiss(self, code: int = TRY_AGAIN) -> None:
        if not self._has_left:
            self._part()
            await self.close(code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._has_left:
            return
        if not self._throttle.allows():
            await self._drop_message()
        elif text_data != messages.PING:
            await self._click(text_data)
        elif self._arrival:  # Answers come in turn, so after the first screen.
            self._owes_pong = True
        else:
            await self.send(messages.PONG)

    async def _drop_message(self) -> None:
        if self._throttle.dropped == 1:
            await self._refuse(gettext_noop("Too many presses at once. Wait a moment."))
        elif self._throttle.dropped > throttle.PATIENCE:
            await self.dismiss(TOO_MANY_MESSAGES)

    async def _click(self, text: str | None) -> None:
        if self._arrival:
            await self._arrival.wait()
        if (room := self.room) is None:
            return
        self._reassure(CLICK_SECONDS, lambda: frames.frame((), (), self._shown[1], clock.now()))
        try:
            await room.click(self.user_id, messages.read_click(text))
        except RepeatedMove:
            await self._refuse("")
        except (IllegalMove, MalformedMove) as error:
            await self._refuse(error.args[0])
        except database.FAILURES as error:
            logger.warning("A move in room %s was not stored: %s", room.snapshot.code, error)
            is_full = await asyncio.to_thread(disk.is_cause_of, error)
            await self._refuse(_DISK_FULL if is_full else _NOT_SAVED)
        finally:
            self._stop_reassuring()

    def _reassure(self, seconds: float, message: Callable[[], str]) -> None:
        """Heartbeats wait their turn, and a page that hears nothing would start all over."""

        async def speak() -> None:
            await self.send(message())

        def ring() -> None:
            spawn(speak())
            self._reassure(seconds, message)

        self._reassurance = asyncio.get_running_loop().call_later(seconds, ring)

    def _stop_reassuring(self) -> None:
        if self._reassurance:
            self._reassurance.cancel()

    async def _refuse(self, reason: str) -> None:
        await self.send(frames.refusal(in_language(self._language, translate, reason)))

    async def show(self, change: Change = Change.ANY) -> None:
        if (room := self.room) is None:
            return
        if self.user_id not in room.snapshot.members:
            await self.dismiss(NOT_ALLOWED)
            return
        self._end_wait()
        if frame := in_language(self._language, self._next_frame, room, change):
            await self.send(frame)
        if self._owes_pong:
            self._owes_pong = False
            await self.send(messages.PONG)

    def _next_frame(self, room: LiveRoom, change: Change) -> str | None:
        state, table, now = room.snapshot, room.table, clock.now()
        viewer = Viewer(
            state, table, self.user_id, self._origin, self._zone, now, room.away, self._gap
        )
        old, self._screen = self._screen, next_screen(self._screen, viewer, change)
        (match_id, number), self._shown = self._shown, (state.match_id, room.position[1])
        if self._alarm:
            self._alarm.cancel()
        if (expires := self._screen.expires) is not None:
            self._alarm = clock.get_clock().call_at(expires, lambda: spawn(self.show()))
        fragments = list(changes(old, self._screen))
        if not fragments and number == self._shown[1]:
            return None
        since = number if match_id == state.match_id else None
        cues = cues_since(table, since, viewer.names) if table else []
        return frames.frame(fragments, cues, self._shown[1], now)
