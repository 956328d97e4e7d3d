"""The queue for new sockets, so that a crowd coming back at once can't swamp the process."""

import asyncio
from collections.abc import Awaitable, Callable

from games.live.attendance import Connection
from games.live.tasks import spawn

ROOMS_AT_ONCE = 8
MOST_WAITING = 5000


class Gate:
    """A room's sockets go in together: it is read once, and its table comes back whole."""

    def __init__(self, admit: Callable[[str, list[Connection]], Awaitable[None]]) -> None:
        self._admit = admit
        self._turns = asyncio.Semaphore(ROOMS_AT_ONCE)
        self._lines: dict[str, list[Connection]] = {}  # By room code.
        self.waiting = 0

    def join(self, code: str, connection: Connection) -> bool:
        """Whether there was room to wait."""
        if self.waiting >= MOST_WAITING:
            return False
        if code not in self._lines:
            self._lines[code] = []
            spawn(self._take_turn(code))
        self._lines[code].append(connection)
        self.waiting += 1
        return True

    def leave(self, code: str, connection: Connection) -> None:
        """Nothing is read or drawn for a socket that has given up."""
        if connection in (line := self._lines.get(code, [])):
            line.remove(connection)
            self.waiting -= 1

    async def _take_turn(self, code: str) -> None:
        async with self._turns:
            line = self._lines.pop(code)
            self.waiting -= len(line)
            if line:
                await self._admit(code, line)
