"""Decides which room a television's key opens, for its page, its socket and the room's flags."""

from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from hashlib import sha256

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Sanction
from games import clock
from games.catalog import GAMES
from games.models import Removal, Room
from games.rooms.services import entry
from games.rooms.services.sessions import Claims, Passes, RoomKey
from games.tv.models import Television

COOKIE = "television"
IDLE_FOR = timedelta(hours=1)
IS_ON = "television-on"  # The flag of a room that some television is showing just now.


def digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def is_idle() -> Q:
    """A filter for televisions that have long been off, or have long shown a room with nobody."""
    since = clock.now_datetime() - IDLE_FOR
    return Q(seen_at__lt=since) | Q(used_at__lt=since)


def is_shut_out(room: Room, owner_ids: Collection[int]) -> bool:
    """Whether one of a television's owners is banned, barred, blocked or has been removed."""
    if not owner_ids:
        return False
    shut_out = (
        entry.keeping_out(owner_ids)
        | Exists(Sanction.objects.bans().filter(user__in=owner_ids))
        | Exists(Removal.objects.filter(room=OuterRef("pk"), user__in=owner_ids))
    )
    return Room.objects.filter(shut_out, pk=room.pk).exists()


def is_locked_out(room: Room, owner_ids: Collection[int]) -> bool:
    """Whether the room is locked with none of a television's owners inside."""
    return room.is_locked and not room.members.filter(user__in=owner_ids).exists()


def may_be_shown(room: Room) -> bool:
    """Nobody watches a match whose deals others have yet to play."""
    return not (room.is_closed or (room.match and room.match.is_secret)) and room.game_key in GAMES


def showing(televisions: QuerySet[Television]) -> Iterator[tuple[Television, Room]]:
    """Those that may show their room, each with it."""
    in_use = televisions.exclude(is_idle()).order_by("attached_at", "pk")
    for each in in_use.select_related("room__match").prefetch_related("owners"):
        owner_ids = [owner.pk for owner in each.owners.all()]
        if (room := each.room) is None or not may_be_shown(room):
            continue
        if not (is_shut_out(room, owner_ids) or is_locked_out(room, owner_ids)):
            yield each, room


def shown_to(key: str) -> tuple[Television, Room] | None:
    return next(showing(Television.objects.filter(key_digest=digest(key))), None)


def viewer_id(television: Television) -> int:
    """It stands where a user's id would, and is negative so that it is never anyone's."""
    return -television.pk


def flag_of(viewer: int) -> str:
    return f"television{viewer}"


def flags(rooms: Sequence[Room]) -> Iterator[tuple[int, str]]:
    """Each has a flag of its own, so that it is sent no move after the change that shuts it out."""
    for each, room in showing(Television.objects.filter(room__in=rooms)):
        yield room.pk, flag_of(viewer_id(each))
        if each.is_on:
            yield room.pk, IS_ON


def _by_key(keys: Collection[str]) -> Iterator[tuple[str, Television, Room]]:
    by_digest = {digest(key): key for key in keys}
    for each, room in showing(Television.objects.filter(key_digest__in=by_digest)):
        yield by_digest[each.key_digest], each, room


def _passes(wanted: set[tuple[str, str]]) -> Passes:
    found = _by_key({key for _code, key in wanted})
    return {(room.code, key): (room.pk, viewer_id(each)) for key, each, room in found}


def _lapsed(claims: Claims) -> Claims:
    found = _by_key({key for _id, key in claims})
    return claims - {(viewer_id(each), key) for key, each, _room in found}


TELEVISION_KEY = RoomKey(_passes, _lapsed)
