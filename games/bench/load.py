"""Plays legal moves at a steady rate, and times each until every seat has it."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from itertools import cycle, islice
from random import Random
from typing import Any

from games.bench.servers import Site
from games.bench.tab import Tab

CALL_RATE = 0.03
PATIENCE_SECONDS = 120
MOST_TRIED = 25


class LoadedTable:
    def __init__(self, about: dict[str, Any], sites: Iterator[str]) -> None:
        self.path: str = about["path"]
        self._news = asyncio.Event()
        self.tabs = [Tab(next(sites), self.path, each, self._news.set) for each in about["cookies"]]
        self._is_busy = False

    @property
    def _mishaps(self) -> int:
        return sum(tab.refusals + tab.drops for tab in self.tabs)

    def begin(self, random: Random) -> asyncio.Task[float | None] | None:
        """Start a move, if all are here and level, and one of them has something to do."""
        if self._is_busy or any(tab.seen != self.tabs[0].seen for tab in self.tabs):
            return None
        if all(tab.live.is_set() for tab in self.tabs):
            for tab in self.tabs:
                if click := tab.screen.click(random, CALL_RATE):
                    self._is_busy = True
                    return asyncio.create_task(self._move(tab, click, self._mishaps))
        return None

    async def _move(self, mover: Tab, click: dict[str, object], mishaps: int) -> float | None:
        """Seconds until all seats have it, or `None` after a refusal or a dropped socket."""
        before, message = mover.seen, json.dumps(click)
        sent_at = time.perf_counter()
        await mover.send(message)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self._mishaps == mishaps and any(tab.seen == before for tab in self.tabs):
                self._news.clear()
                await self._news.wait()
        self._is_busy = False
        done_at = max(tab.heard_at for tab in self.tabs)
        return done_at - sent_at if self._mishaps == mishaps else None


@asynccontextmanager
async def connected(
    site: Site, seated: Iterable[dict[str, Any]], *, heartbeat: bool
) -> AsyncIterator[list[LoadedTable]]:
    tables = [LoadedTable(about, site.urls_for_room()) for about in seated]
    running: list[asyncio.Task[None]] = []
    try:
        for table in tables:
            running += [asyncio.create_task(tab.run(heartbeat=heartbeat)) for tab in table.tabs]
            for tab in table.tabs:
                await asyncio.wait_for(tab.live.wait(), PATIENCE_SECONDS)
        yield tables
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


def tabs_of(tables: Iterable[LoadedTable]) -> list[Tab]:
    return [tab for table in tables for tab in table.tabs]


async def play(
    tables: Sequence[LoadedTable], rate: float, turns: Iterable[int], random: Random
) -> list[float]:
    """Each move's latency in seconds. A table with nothing to play yields its turn to the next."""
    start, rotation, pending = time.perf_counter(), cycle(tables), []
    for number in turns:
        await asyncio.sleep(max(0, start + number / rate - time.perf_counter()))
        for table in islice(rotation, min(len(tables), MOST_TRIED)):
            if move := table.begin(random):
                pending.append(move)
                break
    return [seconds for seconds in await asyncio.gather(*pending) if seconds is not None]
