"""Opening a room for a television, and moving one into a host's room or out of it."""

from collections.abc import Collection
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games import capacity, clock
from games.catalog import GAMES
from games.errors import Refused
from games.models import Room
from games.rooms.services import membership
from games.rooms.services.changes import changing
from games.tv.models import Television
from games.tv.services import access

MAX_TELEVISIONS = 4


class WrongCode(Refused):
    def __init__(self) -> None:
        super().__init__(_("No television is waiting with that code. Check it, and try again."))


@transaction.atomic
def open_room(key: str, owner_ids: Collection[int]) -> Room:
    """Give this key a new room, which the first person to enter will host."""
    capacity.require_room()
    room = Room(game_key=next(iter(GAMES)))
    membership.save_with_new_code(room)
    television = room.televisions.create(key_digest=access.digest(key))
    television.owners.set(User.objects.filter(pk__in=owner_ids))
    return room


def attach(room: Room, host: User, code: str) -> None:
    """Take the television that shows this code, and close the empty room that it stood for."""
    waiting = Room.objects.filter(code=code).first()
    if waiting is None or not waiting.is_unclaimed:  # First, so that no two hosts lock each other.
        raise WrongCode
    with changing(room, host=host), changing(waiting):
        found = next(access.showing(waiting.televisions.all()), None)
        if found is None or not waiting.is_unclaimed:
            raise WrongCode
        television = found[0]
        _require_place(room, television)
        television.room = room
        television.attached_at = television.used_at = clock.now_datetime()
        television.save(update_fields=["room", "attached_at", "used_at"])
        television.owners.add(host)
        waiting.is_closed = True


def _require_place(room: Room, television: Television) -> None:
    if not access.may_be_shown(room):
        raise Refused(_("Others have yet to play these cards, so no television may show them."))
    if access.is_shut_out(room, [owner.pk for owner in television.owners.all()]):
        raise Refused(_("That television’s browser was used by someone who can’t join this room."))
    if len(attached_to(room)) >= MAX_TELEVISIONS:
        words = ngettext(
            "A room can have %(count)d television. Detach it first.",
            "A room can have %(count)d televisions. Detach one first.",
            MAX_TELEVISIONS,
        )
        raise Refused(words % {"count": MAX_TELEVISIONS})


def attached_to(room: Room) -> list[Television]:
    return [each for each, _room in access.showing(room.televisions.all())]


def detach(room: Room, host: User, television_id: int) -> None:
    """It keeps its key for a while, and so can open a new room with no press."""
    with changing(room, host=host):
        room.televisions.filter(pk=television_id).update(room=None)


def forget(television: Television) -> None:
    """End its key, and close its room if nobody has come."""
    if television.room:
        with suppress(Refused), changing(television.room, is_use=False) as room:  # Or it's closed.
            room.is_closed = room.is_unclaimed
            room.televisions.filter(pk=television.pk).delete()
    Television.objects.filter(pk=television.pk).delete()
