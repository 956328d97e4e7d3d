"""The socket between one browser tab and its room."""

import asyncio
from collections.abc import Callable

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import get_language_from_request

from accounts.time_zones import zone_of
from config.runtime.origin import public_origin
from config.runtime.server.close_codes import NOT_ALLOWED
from config.runtime.static_files import static_version
from games import clock
from games.engine.moves import IllegalMove, MalformedMove
from games.engine.table import RepeatedMove
from games.engine.text import gettext_noop
from games.language import in_language, translate
from games.live import messages
from games.live.hub import hub
from games.live.page import Page, read_report
from games.live.room import LiveRoom
from games.live.room_socket import RoomSocket
from games.live.spawn import spawn
from games.rooms.screens.room import Change, next_screen
from games.rooms.screens.viewer import Viewer
from games.rooms.services.sessions import SESSION, Credential, RoomKey
from games.screens import frames
from games.screens.board import Gap
from games.screens.cues import cues_since, played_since
from games.screens.regions import Screen, changes

CLICK_SECONDS, QUEUED_SECONDS = 1.5, 3  # Between keepalives, while a page is kept waiting.


class TableConsumer(RoomSocket):
    TOO_FAST = gettext_noop("Too many presses at once. Wait a moment.")

    credential: Credential | RoomKey = SESSION
    cookie = settings.SESSION_COOKIE_NAME
    _owes_pong = False
    _keepalive: asyncio.TimerHandle | None = None
    _page: Page | None = None
    _screen: Screen | None = None
    _shown: tuple[int | None, int] = (None, 0)  # The match and entry that the screen is at.
    _alarm: clock.Alarm | None = None

    async def _greet(self, request: ASGIRequest) -> None:
        self._origin = public_origin(request.headers["Origin"], self.scope)
        self._zone, self._language = zone_of(request.COOKIES), get_language_from_request(request)
        if request.GET.get("static") not in (None, static_version()):
            # The page reloads, or it would draw the new regions with its old stylesheets.
            await self.dismiss(NOT_ALLOWED)
        elif await self._queue_at_gate(request.COOKIES.get(self.cookie, "")):
            self._start_keepalive(QUEUED_SECONDS, lambda: messages.PONG)

    def enter(self, room: LiveRoom, user_id: int) -> bool:
        seen = messages.read_last_seen(self.scope["query_string"], room.snapshot.match_id)
        self._gap = None if seen is None else Gap(seen, clock.now())
        return super().enter(room, user_id)

    def _part(self) -> None:
        super()._part()
        if self._alarm:
            self._alarm.cancel()
        if self._page:
            hub.open_pages.remove(self._page)
        self._alarm = self._screen = None

    def _end_wait(self) -> None:
        if self._arrival:
            self._stop_keepalive()
            super()._end_wait()

    async def _hear(self, text: str | None) -> None:
        if self.room and (report := read_report(text)):
            self._page = self._page or Page(self.user_id, self.send)
            hub.open_pages.hear(self._page, report)
        elif text != messages.PING:
            await self._attempt(self._click(text))
        elif self._arrival:  # Answers come in turn, so after the first screen.
            self._owes_pong = True
        else:
            await self.send(messages.PONG)

    async def _click(self, text: str | None) -> None:
        if self._arrival:
            await self._arrival.wait()
        if (room := self.room) is None:
            return
        self._start_keepalive(
            CLICK_SECONDS, lambda: frames.frame((), (), self._shown[1], clock.now())
        )
        try:
            await room.click(self.user_id, messages.read_click(text))
        finally:
            self._stop_keepalive()

    async def _refuse_move(self, error: IllegalMove | MalformedMove) -> None:
        await self._refuse("" if isinstance(error, RepeatedMove) else error.args[0])

    def _start_keepalive(self, seconds: float, message: Callable[[], str]) -> None:
        """Heartbeats wait their turn, and a page that hears nothing would start all over."""

        async def speak() -> None:
            await self.send(message())

        def ring() -> None:
            spawn(speak())
            self._start_keepalive(seconds, message)

        self._keepalive = asyncio.get_running_loop().call_later(seconds, ring)

    def _stop_keepalive(self) -> None:
        if self._keepalive:
            self._keepalive.cancel()

    async def _refuse(self, reason: str) -> None:
        await self.send(frames.refusal(in_language(self._language, translate, reason)))

    async def show(self, change: Change = Change.ANY) -> None:
        if (room := self.room) is None:
            return
        if not self.belongs(room, self.user_id):
            await self.dismiss(NOT_ALLOWED)
            return
        self._end_wait()
        if frame := in_language(self._language, self._next_frame, room, change):
            await self.send(frame)
        if self._owes_pong:
            self._owes_pong = False
            await self.send(messages.PONG)

    def _draw(self, viewer: Viewer, change: Change) -> Screen:
        return next_screen(self._screen, viewer, change)

    def _next_frame(self, room: LiveRoom, change: Change) -> str | None:
        state, table, now = room.snapshot.for_reader(), room.table, clock.now()
        viewer = Viewer(
            state, table, self.user_id, self._origin, self._zone, now, room.away, self._gap
        )
        old, self._screen = self._screen, self._draw(viewer, change)
        (match_id, number), self._shown = self._shown, (state.match_id, room.position[1])
        if self._alarm:
            self._alarm.cancel()
        if (expires := self._screen.expires) is not None:
            self._alarm = clock.get_clock().call_at(expires, lambda: spawn(self.show()))
        fragments = changes(old, self._screen)
        if not fragments and number == self._shown[1]:
            return None
        since = number if match_id == state.match_id else None
        cues = cues_since(table, since, viewer.names) if table else []
        received = self._gap.after if old is None and self._gap else since
        played = played_since(table, received, viewer.seat) if table and received else ()
        return frames.frame(fragments, cues, self._shown[1], now, played)
