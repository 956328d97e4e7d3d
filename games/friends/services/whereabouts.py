"""Which of a person's friends are online, and at which table."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.models import Ignore, Sanction, SiteSwitches, User
from games.catalog import GAMES
from games.friends import barriers
from games.friends.models import Availability, Friendship
from games.friends.services import invitations, people
from games.models import Member, Room, kinds
from games.rooms.services import entry, presence, seats

TABLES_TRIED = 20  # Each door costs a few queries.


class Table(NamedTuple):
    room: Room
    has_seat: bool  # Whether one is free. If not, it can be watched.


class Friend(NamedTuple):
    user: User
    is_online: bool
    table: Table | None


def appears_offline(user: User) -> bool:
    return Availability.objects.filter(user=user, appears_offline=True).exists()


def appear_offline(user: User, *, is_offline: bool) -> None:
    Availability.objects.update_or_create(user=user, defaults={"appears_offline": is_offline})


def _hiding() -> QuerySet[Any, Any]:
    return Availability.objects.filter(appears_offline=True).values("user")


def _unseen(user: User) -> Q:
    return Q(pk__in=_hiding()) | barriers.cut_off(user)


def _seen_friends(user: User) -> QuerySet[User]:
    return User.objects.filter(people.is_friend(user)).exclude(_unseen(user))


def online(user: User) -> set[int]:
    here = _seen_friends(user).filter(pk__in=presence.user_ids_on_site())
    return set(here.values_list("pk", flat=True))


def of_friends(user: User, former: Collection[int] = ()) -> list[Friend]:
    """Those at a table come first, and then those online. `former` is the browser's old ids."""
    here = online(user)
    tables = _tables(user, here, former) if here else {}
    found = [Friend(each, each.pk in here, tables.get(each.pk)) for each in people.friends(user)]
    return sorted(found, key=lambda each: (each.table is None, not each.is_online))


def _at_tables(user_ids: set[int]) -> set[presence.Attendee]:
    members = Member.objects.filter(user__in=user_ids, on_duty=False, room__is_closed=False)
    return presence.present(members.values_list("room_id", "user_id"))


def _tables(user: User, friend_ids: set[int], former: Collection[int]) -> dict[int, Table]:
    there = _at_tables(friend_ids)
    rooms = _shown_rooms(user).filter(pk__in={room_id for room_id, _user_id in there})
    tables: dict[int, Table] = {}
    for room in rooms.select_related("match").order_by("-updated_at", "-pk")[:TABLES_TRIED]:
        if invitations.is_open_to_others(room) and not entry.why_no_entry(room, user, former):
            table = Table(room, has_seat=not seats.why_no_seat(room))
            tables = {pk: table for room_id, pk in there if room_id == room.pk} | tables
    return tables


def _shown_rooms(user: User) -> QuerySet[Room]:
    """A private room's code is its only key, so only its host's friends are given it."""
    is_open = Q(host__in=_seen_friends(user))
    if SiteSwitches.current().public_rooms:
        is_open |= Q(is_public=True, is_unlisted=False)
    rooms = Room.objects.filter(is_open, is_closed=False, game_key__in=GAMES)
    # Its door would show a friend who means not to be seen.
    hidden = User.objects.filter(people.is_friend(user), _unseen(user))
    rooms = rooms.exclude(pk__in=Member.objects.filter(user__in=hidden).values("room"))
    return rooms.exclude(barriers.estranged(user, "host")).exclude(kind=kinds.LESSON.key)


def facts(user_ids: Collection[int]) -> Iterator[tuple[object, ...]]:
    """What `of_friends` rests on, as rows for a watch. None changes with a friend who is unseen."""
    ignored = Ignore.objects.filter(
        Q(user=OuterRef("user"), other=OuterRef("friend"))
        | Q(user=OuterRef("friend"), other=OuterRef("user"))
    )
    silenced = Sanction.objects.in_force().exclude(kind=Sanction.Kind.WARNING).values("user")
    sides = Friendship.objects.filter(user__in=user_ids).order_by("pk")
    yield from sides.values_list("user", "friend")
    seen = sides.exclude(Exists(ignored) | Q(friend__in=silenced) | Q(friend__in=_hiding()))
    hosts = set(seen.values_list("user", "friend"))
    here = list(seen.filter(friend__in=presence.user_ids_on_site()).values_list("user", "friend"))
    rooms = _rooms_with({friend_id for _user_id, friend_id in here})
    for user_id, friend_id in here:
        yield (
            user_id,
            friend_id,
            [
                door
                for host_id, is_public, *door in rooms[friend_id]
                if is_public or (user_id, host_id) in hosts
            ],
        )


def _rooms_with(user_ids: set[int]) -> defaultdict[int, list[tuple[Any, ...]]]:
    """For each room where someone is now: its host, whether it is public, and its door."""
    there = _at_tables(user_ids)
    rooms = Room.objects.filter(pk__in={room_id for room_id, _user_id in there})
    door = ("pk", "game_key", "is_locked", "registered_only", "is_unlisted", "match__status")
    rows = rooms.values_list("host", "is_public", *door).annotate(
        Count("seats", distinct=True), Count("members", distinct=True)
    )
    by_id, found = {row[2]: row for row in rows}, defaultdict(list)
    for room_id, user_id in sorted(there):
        if room_id in by_id:
            found[user_id].append(by_id[room_id])
    return found
