"""Requests wait here for their turn. Past its bounds, those that lose nothing are turned away."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto
from typing import NamedTuple

from django.conf import settings

from config.runtime import waiting

MOST_WAITING = 1000  # In each lane.
FULL_SECONDS = 3  # After someone is turned away. Other processes hear of it at their next poll.
# As multiples of PAGE_WAIT_LIMIT, which is how long a visit waits.
PRESS_PATIENCE, NEWS_PATIENCE = 5, 15


class Lane(Enum):
    PRESS = auto()  # What someone has begun: a form, a room, or a part of a page that is open.
    VISIT = auto()  # Any other page.
    URGENT_NEWS = auto()  # A page asks what has changed, and the answer may lead to a table.
    NEWS = auto()  # The same, where it can wait.


class _Waiter(NamedTuple):
    since: float
    has_turn: asyncio.Future[None]


class PageQueue:
    """One request has the turn at a time. The lanes alternate, so no crowd holds up the others."""

    def __init__(self) -> None:
        self.lanes = {lane: deque[_Waiter]() for lane in Lane}
        self._rotation = deque(Lane)  # The next to be served is first.
        self._is_taken = False
        self._news_rest: asyncio.TimerHandle | None = None
        self._full_until = 0.0

    @property
    def is_full(self) -> bool:
        """Whether people have just been kept waiting too long. Any thread may ask."""
        return time.monotonic() < self._full_until

    @asynccontextmanager
    async def turn(self, lane: Lane) -> AsyncIterator[bool]:
        """Gives whether the request has the turn. If not, it is to be turned away."""
        if not (self._has_room(lane) and await self._wait(lane)):
            yield False
            return
        began = time.monotonic()
        try:
            yield True
        finally:
            if lane is Lane.NEWS:  # Or a few hundred open pages would keep a core busy.
                rest = waiting.REST * (time.monotonic() - began)
                self._news_rest = asyncio.get_running_loop().call_later(rest, self._end_rest)
            self._note_slow_presses()
            self._pass_on()

    def _has_room(self, lane: Lane) -> bool:
        presses = self.lanes[Lane.PRESS]
        self._note_slow_presses()
        if len(self.lanes[lane]) >= MOST_WAITING:
            self._note_refusal(lane)
            return False
        return not (lane is Lane.VISIT and self.is_full and (presses or self.lanes[lane]))

    async def _wait(self, lane: Lane) -> bool:
        waiter = _Waiter(time.monotonic(), asyncio.get_running_loop().create_future())
        self.lanes[lane].append(waiter)
        if not self._is_taken:
            self._pass_on()
        try:
            if not waiter.has_turn.done():
                await asyncio.wait([waiter.has_turn], timeout=_patience(lane))
        except asyncio.CancelledError:  # The browser has gone.
            if waiter.has_turn.done():
                self._pass_on()
            raise
        finally:
            if not waiter.has_turn.done():
                self.lanes[lane].remove(waiter)
        if not waiter.has_turn.done():
            self._note_refusal(lane)
        return waiter.has_turn.done()

    def _pass_on(self) -> None:
        resting = Lane.NEWS if self._news_rest else None
        lane = next((e for e in self._rotation if self.lanes[e] and e is not resting), None)
        self._is_taken = lane is not None
        if lane:
            self._rotation.remove(lane)
            self._rotation.append(lane)
            self.lanes[lane].popleft().has_turn.set_result(None)

    def _end_rest(self) -> None:
        self._news_rest = None
        if not self._is_taken:
            self._pass_on()

    def _note_slow_presses(self) -> None:
        presses, limit = self.lanes[Lane.PRESS], PRESS_PATIENCE * settings.PAGE_WAIT_LIMIT
        if presses and time.monotonic() - presses[0].since > limit:
            self._note_full()

    def _note_refusal(self, lane: Lane) -> None:
        if lane in (Lane.PRESS, Lane.VISIT):  # Nobody is told of news that is put off.
            self._note_full()

    def _note_full(self) -> None:
        self._full_until = time.monotonic() + FULL_SECONDS


def _patience(lane: Lane) -> float | None:
    limit: float = settings.PAGE_WAIT_LIMIT
    return {Lane.VISIT: limit, Lane.NEWS: NEWS_PATIENCE * limit}.get(lane)


page_queue = PageQueue()
