"""Wakes the tables that are due. Every process does, and the log lets only one make each move."""

import asyncio

from games import clock
from games.live import database
from games.live.hub import hub
from games.rooms.services import due


class Sweep:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._up_since = clock.now_datetime()

    def run(self) -> None:
        try:
            room_ids = due.sweep(self._up_since)
        except database.FAILURES:
            self._up_since = clock.now_datetime()
            raise
        if room_ids:
            damaged = asyncio.run_coroutine_threadsafe(hub.wake(room_ids), self._loop).result()
            due.put_off_rooms(damaged)
