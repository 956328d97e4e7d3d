from dataclasses import dataclass
from functools import cached_property

from games.engine.board import Names
from games.engine.parts import Part, part
from games.engine.table import Table
from games.services.snapshot import Person, RoomSnapshot


@dataclass(frozen=True)
class Look:
    """One person looking at a room at one moment."""

    room: RoomSnapshot
    table: Table | None
    user_id: int
    origin: str  # Where other people reach this site.
    now: float
    away: frozenset[int] = frozenset()

    @cached_property
    def seat(self) -> int | None:
        return self.room.seat_of(self.user_id)

    @cached_property
    def names(self) -> Names:
        return Names(tuple(player.in_sentence for player in self.room.players), self.seat)

    @property
    def is_host(self) -> bool:
        return self.user_id == self.room.host_id

    @property
    def host_name(self) -> str:
        host = self.room.members.get(self.room.host_id or 0)
        return host.in_sentence if host else "the host"

    def watchers(self, seated: tuple[Person, ...]) -> tuple[Person, ...]:
        playing = {person.user_id for person in seated}
        return tuple(person for pk, person in self.room.members.items() if pk not in playing)

    def invitation(self) -> Part:
        return part("invite", "games/room/invite.html", code=self.room.code, origin=self.origin)
