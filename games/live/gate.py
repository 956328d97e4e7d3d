"""The queue for new sockets, so that a crowd coming back at once can't swamp the process."""

from collections.abc import Awaitable, Callable
from itertools import islice

from games.live.admission import Newcomer
from games.live.spawn import spawn

TURNS_AT_ONCE = 2
ROOMS_IN_A_TURN = 16
CROWD = 16  # Rooms.
MOST_WAITING = 5000


class Gate:
    """A room's sockets go in together: it is read once, and its table comes back whole."""

    def __init__(self, admit: Callable[[list[Newcomer]], Awaitable[None]]) -> None:
        self._admit = admit
        self._lines: dict[str, list[Newcomer]] = {}  # By room code, the longest waiting first.
        self.turns = self.waiting = 0

    @property
    def is_crowded(self) -> bool:
        return len(self._lines) >= CROWD

    def join(self, connection: Newcomer) -> bool:
        """Whether there was room to wait."""
        if self.waiting >= MOST_WAITING:
            return False
        self._lines.setdefault(connection.code, []).append(connection)
        self.waiting += 1
        self._start_turn()
        return True

    def leave(self, connection: Newcomer) -> None:
        """Nothing is read or drawn for a socket that has given up."""
        if connection in (line := self._lines.get(connection.code, [])):
            line.remove(connection)
            self.waiting -= 1
            if not line:
                del self._lines[connection.code]

    def _start_turn(self) -> None:
        if self._lines and self.turns < TURNS_AT_ONCE:
            self.turns += 1
            spawn(self._take_turn())

    async def _take_turn(self) -> None:
        try:
            codes = list(islice(self._lines, ROOMS_IN_A_TURN))
            if lot := [each for code in codes for each in self._lines.pop(code)]:
                self.waiting -= len(lot)
                await self._admit(lot)
        finally:
            self.turns -= 1
            self._start_turn()
