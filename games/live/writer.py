"""The queue of entries that wait to be stored.

Only so many are stored at a time, and their screens are drawn before the next lot's. So past its
capacity a process makes moves wait here, and stays quick to answer everything else.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from games.engine.table import Table
from games.live import database
from games.live.spawn import spawn
from games.matches.services import log

# SQLite syncs one commit at a time, so entries that are waiting share one.
MOST_IN_A_COMMIT = 16 if database.HAS_ONE_WRITER else 1
GIVING_WAY_SECONDS = 1


class _Waiting(NamedTuple):
    match_id: int
    table: Table
    since: float
    stored: asyncio.Future[None]


class Writer:
    def __init__(self) -> None:
        self._queue: deque[_Waiting] = deque()
        self._writing = 0
        # After a restart, the first tables back would otherwise leave no time to let in the rest.
        self.gives_way: Callable[[], bool] = lambda: False

    @property
    def backlog(self) -> float:
        """Seconds that the first in the queue has waited."""
        return time.monotonic() - self._queue[0].since if self._queue else 0

    async def store(self, match_id: int, table: Table) -> None:
        """As `log.store`."""
        if self._queue or self._writing == database.WRITERS or self.gives_way():
            stored = asyncio.get_running_loop().create_future()
            self._queue.append(_Waiting(match_id, table, time.monotonic(), stored))
            self._start_draining()
            await stored
            return
        self._writing += 1  # Going through the queue would take more turns of the event loop.
        try:
            await database.write(log.store_together, [(match_id, table)])
        finally:
            self._writing -= 1
            self._start_draining()

    def _start_draining(self) -> None:
        if self._queue and self._writing < database.WRITERS:
            self._writing += 1
            spawn(self._drain())

    async def _drain(self) -> None:
        try:
            while self._queue:
                await self._give_way()
                if size := min(len(self._queue), MOST_IN_A_COMMIT):
                    await self._commit([self._queue.popleft() for _ in range(size)])
        finally:
            self._writing -= 1

    async def _give_way(self) -> None:
        until = time.monotonic() + GIVING_WAY_SECONDS
        while self.gives_way() and time.monotonic() < until:  # noqa: ASYNC110
            await asyncio.sleep(GIVING_WAY_SECONDS / 20)

    async def _commit(self, lot: list[_Waiting]) -> None:
        try:
            await database.write(log.store_together, [(e.match_id, e.table) for e in lot])
        except Exception as error:
            if len(lot) > 1 and not isinstance(error, database.FAILURES):
                for each in lot:  # So that only the one at fault fails.
                    await self._commit([each])
                return
            for each in lot:
                if not each.stored.done():
                    each.stored.set_exception(error)
        else:
            for each in lot:
                if not each.stored.done():
                    each.stored.set_result(None)


writer = Writer()
