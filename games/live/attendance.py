"""Who is connected to one room, here or through another process."""

from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from config.runtime.server.close_codes import TRY_AGAIN
from games.rooms.screens.room import Change
from games.rooms.services.presence import AWAY_AFTER
from games.rooms.services.sessions import Credential, RoomKey

NEVER = float("-inf")


class Connection(Protocol):
    """An open socket."""

    code: str  # Its room's.
    user_id: int
    credential: Credential | RoomKey
    session: str  # The key that it showed.

    async def show(self, change: Change = Change.ANY) -> None:
        """Bring the browser up to date with the room."""

    async def dismiss(self, code: int = TRY_AGAIN) -> None:
        """Close the socket. The browser will reconnect if it still may."""


ConnectionT = TypeVar("ConnectionT", bound=Connection)


def is_person(connection: Connection) -> bool:
    """Any other socket is never present, and no table runs for it."""
    return not isinstance(connection.credential, RoomKey)


def by_credential(
    connections: Iterable[ConnectionT],
) -> dict[Credential | RoomKey, list[ConnectionT]]:
    alike: dict[Credential | RoomKey, list[ConnectionT]] = {}
    for each in connections:
        alike.setdefault(each.credential, []).append(each)
    return alike


class Attendance:
    def __init__(self, now: float) -> None:
        self.connections: list[Connection] = []
        self._opened_at = now
        self._seen: dict[int, float] = {}
        self.just_left: dict[int, float] = {}  # And when. Other processes have yet to be told.

    @property
    def connected(self) -> set[int]:
        return {connection.user_id for connection in self.connections if is_person(connection)}

    def leave(self, connection: Connection, now: float) -> None:
        self.connections.remove(connection)
        if is_person(connection):
            self._seen[connection.user_id] = self.just_left[connection.user_id] = now

    def learn(self, seen: Mapping[int, float]) -> None:
        for user_id, when in seen.items():
            self._seen[user_id] = max(when, self.last_seen(user_id))

    def last_seen(self, user_id: int) -> float:
        return self._seen.get(user_id, NEVER)

    def away(self, user_ids: Iterable[int], now: float) -> frozenset[int]:
        absent = set(user_ids) - self.connected
        return frozenset(pk for pk in absent if now - self.last_seen(pk) > AWAY_AFTER)

    def absence(self, user_id: int, now: float) -> float:
        """Seconds that someone has been gone, not counting time when this room wasn't running."""
        if user_id in self.connected:
            return 0
        return now - max(self.last_seen(user_id), self._opened_at)
