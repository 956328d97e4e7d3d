"""Plays legal moves at a steady rate, and times each until every seat has it."""

import asyncio
import json
import re
import time
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from games.bench.screen import Screen
from games.live.messages import PING, PONG

CALL_RATE = 0.03
HEARTBEAT_SECONDS = 2
PATIENCE_SECONDS = 30

_SEEN = re.compile(r'<header data-seen="(\d+)"')


class CountingConnection(ClientConnection):
    wire_bytes = 0  # As they arrive: compressed, and with the frames' own headers.

    def data_received(self, data: bytes) -> None:
        self.wire_bytes += len(data)
        super().data_received(data)


class Seat:
    def __init__(self, socket: CountingConnection) -> None:
        self.socket, self.screen = socket, Screen()
        self.unread: list[str] = []  # Parsed only between moves, to keep parsing out of timings.
        self.seen = self.bytes = 0
        self.heard_at = time.perf_counter()

    def click(self, random: Random) -> dict[str, object] | None:
        for frame in self.unread:
            self.screen.apply(frame)
        self.unread.clear()
        return self.screen.click(random, CALL_RATE)


class LoadedTable:
    def __init__(self) -> None:
        self.seats: list[Seat] = []
        self.busy = False
        self.refusals = 0
        self._news = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self, about: dict[str, Any], sites: Iterator[str], *, heartbeat: bool) -> None:
        for cookie in about["cookies"]:
            site: Any = next(sites)
            socket = await connect(
                f"{site.replace('http', 'ws', 1)}/ws{about['path']}",
                origin=site,
                additional_headers={"Cookie": cookie},
                proxy=None,
                ping_interval=None,
                create_connection=CountingConnection,
            )
            assert isinstance(socket, CountingConnection)
            self.seats.append(seat := Seat(socket))
            self._hear(seat, str(await socket.recv()))
            self._tasks.append(asyncio.create_task(self._listen(seat)))
            if heartbeat:
                self._tasks.append(asyncio.create_task(_beat(seat)))

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for seat in self.seats:
            seat.socket.transport.abort()

    async def _listen(self, seat: Seat) -> None:
        async for frame in seat.socket:
            self._hear(seat, str(frame))

    def _hear(self, seat: Seat, frame: str) -> None:
        seat.bytes += len(frame.encode())
        seat.heard_at = time.perf_counter()
        if header := _SEEN.match(frame):
            seat.seen = int(header[1])
            seat.unread.append(frame)
        elif frame != PONG:
            self.refusals += 1
        self._news.set()

    def next_click(self, random: Random) -> tuple[Seat, dict[str, object]] | None:
        if self.busy or len({seat.seen for seat in self.seats}) > 1:
            return None
        return next(((seat, click) for seat in self.seats if (click := seat.click(random))), None)

    async def move(self, mover: Seat, click: dict[str, object]) -> float | None:
        """Seconds until all seats have the move, or `None` if it was refused."""
        before, refusals, message = mover.seen, self.refusals, json.dumps(click)
        sent_at = time.perf_counter()
        await mover.socket.send(message)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self.refusals == refusals and any(seat.seen == before for seat in self.seats):
                self._news.clear()
                await self._news.wait()
        self.busy = False
        done_at = max(seat.heard_at for seat in self.seats)
        return done_at - sent_at if self.refusals == refusals else None


async def _beat(seat: Seat) -> None:
    """As a page does, when it has heard nothing for a while."""
    while True:
        quiet = time.perf_counter() - seat.heard_at
        if quiet >= HEARTBEAT_SECONDS:
            await seat.socket.send(PING)
        await asyncio.sleep(HEARTBEAT_SECONDS - quiet % HEARTBEAT_SECONDS)


async def play(
    tables: Sequence[LoadedTable], rate: float, moves: int, random: Random
) -> list[float]:
    """Each move's latency in seconds. A table with nothing to play yields its turn to the next."""
    start, rotation, pending = time.perf_counter(), cycle(tables), []
    for number in range(moves):
        await asyncio.sleep(max(0, start + number / rate - time.perf_counter()))
        for _ in tables:
            table = next(rotation)
            if chosen := table.next_click(random):
                table.busy = True
                pending.append(asyncio.create_task(table.move(*chosen)))
                break
    return [seconds for seconds in await asyncio.gather(*pending) if seconds is not None]
