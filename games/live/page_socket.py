"""The socket of a page that isn't a room's."""

import asyncio
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest

from config.runtime.server.close_codes import NOT_ALLOWED
from config.runtime.server.throttle import IDLE
from games import broadcast
from games.live import messages
from games.live.hub import hub
from games.live.page import Page, read_report
from games.live.room_socket import Socket
from games.live.spawn import spawn

SILENT_SECONDS = 10  # In which a new socket must say what its page is.


class PageSocket(Socket):
    TOO_FAST = ""

    session = session_digest = ""
    user_id: int | None = None
    _page: Page | None = None
    _deadline: asyncio.TimerHandle | None = None

    async def _greet(self, request: ASGIRequest) -> None:
        self.session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        self.session_digest = broadcast.session_digest(self.session)
        # After a restart, the tables come back first.
        if hub.gate.is_crowded or not await hub.page_admission.admit(self):
            await self.dismiss()
        elif not self._has_left:
            self._page = Page(self.user_id, self._tell)
            self._deadline = asyncio.get_running_loop().call_later(
                SILENT_SECONDS, lambda: spawn(self.dismiss())
            )

    async def _hear(self, text: str | None) -> None:
        assert self._page
        assert self._deadline
        if text == messages.PING:
            await self._tell(messages.PONG)
            return
        if report := read_report(text):
            self._deadline.cancel()
            hub.open_pages.hear(self._page, report)
        if not (report and (self.user_id or self._page.watched)):
            await self.dismiss(NOT_ALLOWED)

    async def _tell(self, text: str) -> None:
        """Unless it holds a place that others wait on, its end needn't be noticed quickly."""
        is_idle = not (self._page and self._page.places)
        message: Any = {"type": "websocket.send", "text": text, IDLE: is_idle}
        with suppress(Disconnected):
            await self.base_send(message)

    async def _refuse(self, reason: str) -> None:
        """No person sent it, so nobody is told."""

    def _part(self) -> None:
        super()._part()
        hub.page_admission.part(self)
        if self._page and self._deadline:
            hub.open_pages.remove(self._page)
            self._deadline.cancel()
