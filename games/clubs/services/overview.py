"""What is going on in a person's clubs, read in a fixed number of queries."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef

from accounts.models import User
from games.clubs.models import Member
from games.clubs.services import clubs, nights, tables
from games.clubs.services.nights import NextNight
from games.models import Room, Seat
from games.person import Person, told_apart

TABLES_AT_HOME = 2
NIGHTS_AT_HOME = 2


class OpenTable(NamedTuple):
    room: Room
    seated: tuple[Person, ...]
    is_inside: bool


class Summary(NamedTuple):
    role: Member
    size: int
    tables: int
    next_night: NextNight | None


class Waiting(NamedTuple):
    tables: list[OpenTable]
    nights: list[NextNight]


def open_tables(rooms: Iterable[Room], viewer_id: int | None) -> list[OpenTable]:
    return [
        OpenTable(
            room,
            told_apart(map(Person.seated, room.seats.all())),
            any(each.user_id == viewer_id for each in room.members.all()),
        )
        for room in rooms
    ]


def summaries(user: User) -> list[Summary]:
    roles = clubs.listed(user)
    own = [each.club for each in roles]
    members = Member.objects.current().filter(club__in=own)
    sizes = dict(members.order_by().values_list("club").annotate(Count("pk")))
    rooms = Counter(tables.recent(own, user.pk).values_list("club_table__club", flat=True))
    coming = nights.next_of_each([each for each in roles if not each.club.is_closed])
    return [
        Summary(each, sizes.get(each.club_id, 0), rooms[each.club_id], coming.get(each.club_id))
        for each in roles
    ]


def waiting_for(user: User, besides: Collection[Room]) -> Waiting:
    """Return the newest tables that have someone at them and are open to the user, and nights."""
    roles = [each for each in clubs.listed(user) if not each.club.is_closed]
    people = Seat.objects.filter(room=OuterRef("pk"), user__isnull=False)
    rooms = tables.recent([each.club for each in roles], user.pk)
    rooms = rooms.filter(Exists(people), is_shut=False)  # type: ignore[misc]
    rooms = rooms.exclude(pk__in=[each.pk for each in besides])
    coming = list(nights.next_of_each(roles).values())
    return Waiting(open_tables(rooms[:TABLES_AT_HOME], user.pk), coming[:NIGHTS_AT_HOME])
