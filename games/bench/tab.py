"""A page's socket, with the heartbeat and the retries of the script that 0.1.0 released."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from games.bench.screen import Screen
from games.live.messages import PING, PONG

QUIET_SECONDS, ANSWER_SECONDS, OPENING_SECONDS = 2, 2.5, 8
BACKOFF_SECONDS = (0.4, 0.8, 1.5, 2.5)

_SEEN = re.compile(r'<header data-seen="(\d+)"')


class CountingConnection(ClientConnection):
    wire_bytes = 0  # As they arrive: compressed, and with the frames' own headers.

    def data_received(self, data: bytes) -> None:
        self.wire_bytes += len(data)
        super().data_received(data)


class Tab:
    socket: CountingConnection

    def __init__(self, site: str, path: str, cookie: str, on_news: Callable[[], None]) -> None:
        self._site: Any = site
        self._path, self._cookie, self._on_news = path, cookie, on_news
        self._screen, self._random = Screen(), Random(cookie)
        self._unread: list[str] = []  # Read only between moves, to keep that out of timings.
        self.live = asyncio.Event()
        self.seen = self.bytes = self.refusals = self.drops = 0
        self.heard_at = time.perf_counter()

    async def run(self, *, heartbeat: bool) -> None:
        failures = 0
        while True:
            tried_at = time.perf_counter()
            with suppress(OSError, WebSocketException):  # A timeout is an OSError.
                await self._stay_connected(heartbeat)
            self.drops += self.live.is_set()
            failures = 0 if self.heard_at > tried_at else failures
            self.live.clear()
            self._on_news()
            wait = BACKOFF_SECONDS[min(failures, len(BACKOFF_SECONDS) - 1)]
            failures += 1
            await asyncio.sleep(wait * self._random.uniform(1, 1.5))

    async def _stay_connected(self, heartbeat: bool) -> None:
        give_up = asyncio.get_running_loop().time() + OPENING_SECONDS
        socket = await connect(
            f"{self._site.replace('http', 'ws', 1)}/ws{self._path}",
            origin=self._site,
            additional_headers={"Cookie": self._cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=OPENING_SECONDS,
            create_connection=CountingConnection,
        )
        assert isinstance(socket, CountingConnection)
        self.socket, beating = socket, None
        try:
            async with asyncio.timeout_at(give_up):
                self._hear(str(await socket.recv()))
            beating = asyncio.create_task(self._beat()) if heartbeat else None
            async for frame in socket:
                self._hear(str(frame))
        finally:
            if beating:
                beating.cancel()
            socket.transport.abort()

    async def _beat(self) -> None:
        asked_after = None
        while (heard_at := self.heard_at) != asked_after:
            await asyncio.sleep(heard_at + QUIET_SECONDS - time.perf_counter())
            if self.heard_at == heard_at:
                asked_after = heard_at
                await self.send(PING)
                await asyncio.sleep(QUIET_SECONDS)
                if self.heard_at == heard_at:
                    await asyncio.sleep(ANSWER_SECONDS - QUIET_SECONDS)
        self.socket.transport.abort()

    async def send(self, text: str) -> None:
        with suppress(WebSocketException):  # `run` notices, and reconnects.
            await self.socket.send(text)

    def _hear(self, frame: str) -> None:
        self.bytes += len(frame.encode())
        self.heard_at = time.perf_counter()
        if header := _SEEN.match(frame):
            self.seen = int(header[1])
            self._unread.append(frame)
            self.live.set()
        elif frame != PONG:
            self.refusals += 1
        self._on_news()

    @property
    def screen(self) -> Screen:
        for frame in self._unread:
            self._screen.apply(frame)
        self._unread.clear()
        return self._screen
