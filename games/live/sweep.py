"""Wakes the tables that are due. Every process does, and the log lets only one make each move."""

from datetime import datetime

from games import clock
from games.live.hub import hub
from games.rooms.services import due


class Sweep:
    def __init__(self) -> None:
        self._up_since: datetime | None = clock.now_datetime()

    def run(self) -> None:
        # It stays unset if the database is down, and so starts again when that is back.
        up_since, self._up_since = self._up_since or clock.now_datetime(), None
        room_ids = due.sweep(up_since)
        self._up_since = up_since
        if room_ids:
            hub.wake(room_ids)
