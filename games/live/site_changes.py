"""Brings the open rooms up to date once an admin has saved the switches or a bot profile."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from games.live import database
from games.live.room import LiveRoom
from games.rooms.services import snapshot

ROOMS_AT_ONCE = 8


class SiteChanges:
    """Rooms are read a few at a time and without their locks, so that every table plays on."""

    def __init__(self, open_rooms: Callable[[], Iterable[LiveRoom]]) -> None:
        self._open_rooms = open_rooms
        self._lock = asyncio.Lock()

    async def apply(self) -> None:
        async with self._lock:
            with suppress(*database.FAILURES):  # The next poll tries again.
                outdated = await self._outdated()
                for first in range(0, len(outdated), ROOMS_AT_ONCE):
                    await _update(outdated[first : first + ROOMS_AT_ONCE])

    async def _outdated(self) -> list[LiveRoom]:
        if not (rooms := list(self._open_rooms())):
            return []
        stamp = await database.read(snapshot.site_stamp)
        return [room for room in rooms if room.snapshot.site_stamp != stamp]


async def _update(rooms: list[LiveRoom]) -> None:
    known = {room: room.snapshot for room in rooms}
    newer = await database.read(snapshot.without_tables, [each.id for each in known.values()])
    for room, old in known.items():
        if new := newer.get(old.id):
            began = time.thread_time()
            await room.take_settings(old, new)
            await asyncio.sleep(time.thread_time() - began)  # Half of the time is left to moves.
