import time
from dataclasses import dataclass, field
from functools import cache, cached_property

from games.engine.board import Gap, Names
from games.engine.game import AnyGame
from games.engine.parts import Part, part
from games.engine.table import Table
from games.services.person import Person
from games.services.rooms.chat_snapshot import Penalty
from games.services.rooms.snapshot import RoomSnapshot


@dataclass
class Kept:
    """Parts that one socket keeps from one screen to the next, and what they were built from."""

    key: object = None
    parts: dict[str, Part] = field(default_factory=dict)


@dataclass(frozen=True)
class Look:
    """One person looking at a room at one moment."""

    room: RoomSnapshot
    table: Table | None
    user_id: int
    origin: str  # Where other people reach this site.
    now: float
    away: frozenset[int] = frozenset()
    kept: Kept = field(default_factory=Kept)
    gap: Gap | None = None

    @cached_property
    def seat(self) -> int | None:
        return self.room.seat_of(self.user_id)

    @cached_property
    def names(self) -> Names:
        return Names(tuple(player.in_sentence for player in self.room.players), self.seat)

    @cached_property
    def penalties(self) -> list[Penalty]:
        own = (each for each in self.room.chat.penalties if each.user_id == self.user_id)
        return [each for each in own if each.until is None or each.until > time.time()]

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

    def waiting(self) -> str:
        return ", ".join(self.room.members[pk].in_sentence for pk in self.room.queue)

    def invitation(self) -> Part:
        return part("invite", "games/room/invite.html", code=self.room.code, origin=self.origin)


@cache
def guide(game: AnyGame) -> Part:
    return part("guide", "games/table/guide.html", game=game)
