import time
from zoneinfo import ZoneInfo

from django.utils import timezone, translation
from msgspec import Struct

from games import language
from games.engine.table import Table
from games.rooms.services.chat_snapshot import Penalty
from games.rooms.services.snapshot import RoomSnapshot
from games.screens.board import Gap, Names


class Viewer(Struct, frozen=True):
    """One person looking at a room at one moment."""

    room: RoomSnapshot
    table: Table | None
    user_id: int
    origin: str  # Where other people reach this site.
    zone: ZoneInfo
    now: float
    away: frozenset[int] = frozenset()
    gap: Gap | None = None

    @property
    def seat(self) -> int | None:
        return self.room.seat_of(self.user_id)

    @property
    def names(self) -> Names:
        return Names(self.room.names, self.seat)

    @property
    def is_host(self) -> bool:
        return self.user_id == self.room.host_id

    @property
    def host_is_away(self) -> bool:
        return self.room.host_id in self.away

    @property
    def host_name(self) -> str:
        host = self.room.members.get(self.room.host_id or 0)
        return host.in_sentence if host else ""

    @property
    def is_outsider(self) -> bool:
        """Whether the page that the room leads back to would turn them away."""
        return self.user_id in self.room.visitors

    @property
    def parent_path(self) -> str:
        return "" if self.is_outsider else self.room.parent_path

    @property
    def penalties(self) -> list[Penalty]:
        own = (each for each in self.room.chat.penalties if each.user_id == self.user_id)
        return [each for each in own if each.until is None or each.until > time.time()]

    def explain(self, penalty: Penalty) -> str:
        with timezone.override(self.zone), translation.override(language.current()):
            return penalty.explanation
