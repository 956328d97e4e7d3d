"""A person's slow tables, the most pressing first."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import F, QuerySet

from accounts.models import User
from games.catalog import GAMES
from games.grouping import grouped
from games.models import Player, Room
from games.person import Person, told_apart
from games.slow.models import Progress

LISTED = 100
_NEVER = datetime.max.replace(tzinfo=UTC)


class SlowTable(NamedTuple):
    room: Room
    progress: Progress
    people: Sequence[Person]
    seat: int | None  # A watcher has none.

    @property
    def is_own_turn(self) -> bool:
        return self.seat is not None and self.seat == self.progress.seat

    @property
    def has_stand_in(self) -> bool:
        return self.seat in self.progress.stand_ins

    @property
    def awaited(self) -> Person | None:
        return None if self.progress.seat is None else self.people[self.progress.seat]


def _rooms_of(user: User) -> QuerySet[Room]:
    rooms = Room.objects.filter(members__user=user, is_closed=False, game_key__in=GAMES)
    return rooms.filter(match__progress__isnull=False).order_by("match__progress__deadline", "pk")


def waiting_for(user: User) -> QuerySet[Room]:
    return _rooms_of(user).filter(
        match__players__user=user, match__players__seat=F("match__progress__seat")
    )


def tables_of(user: User) -> list[SlowTable]:
    rooms = list(_rooms_of(user).select_related("match__progress")[:LISTED])
    playing = Player.objects.filter(match__in=[room.match_id for room in rooms])
    players = grouped(playing.select_related("user__owner"), "match_id")
    tables = [
        SlowTable(
            room,
            room.match.progress,
            told_apart(map(Person.playing, players[room.match_id])),
            next((p.seat for p in players[room.match_id] if p.user_id == user.pk), None),
        )
        for room in rooms
        if room.match
    ]
    return sorted(tables, key=lambda each: (not each.is_own_turn, each.progress.deadline or _NEVER))
