"""Tells other processes of this one's moves."""

from games import broadcast
from games.live.spawn import spawn

MOST_SENT_APART = 4


class Announcer:
    """One message is on its way at a time, and the moves that are made meanwhile wait for it.

    The channel layer publishes one at a time, and a busy process makes moves faster than that.
    So a backlog goes to every process in one message, in place of one for each room.
    """

    def __init__(self) -> None:
        self._waiting: dict[int, int] = {}  # Each room's latest entry.
        self._is_sending = False

    def announce(self, room_id: int, number: int) -> None:
        self._waiting[room_id] = number
        if not self._is_sending:
            self._is_sending = True
            spawn(self._send_waiting())

    async def _send_waiting(self) -> None:
        try:
            while self._waiting:
                if len(self._waiting) > MOST_SENT_APART:
                    moves, self._waiting = list(self._waiting.items()), {}
                    await broadcast.send("many_moved", moves=moves)
                else:
                    room_id = next(iter(self._waiting))
                    await broadcast.send("moved", room=room_id, number=self._waiting.pop(room_id))
        finally:
            self._is_sending = False


announcer = Announcer()
