"""Every change to a room goes through here, so that it is locked, versioned and broadcast."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from games import broadcast, clock
from games.errors import Refused
from games.models import Room
from games.signals import host_changed


@contextmanager
def changing(
    room: Room, *, host: User | None = None, news: str = "room_changed", is_use: bool = True
) -> Iterator[Room]:
    """Lock and reread the room, then save it and tell its tables.

    Given `host`, the change is refused unless that person is still the host. With `is_use` off,
    `updated_at` is kept, so that an idle room doesn't reappear in lists or count towards limits.
    """
    with transaction.atomic():
        room.refresh_from_db(from_queryset=Room.objects.select_for_update(no_key=True))
        if room.is_closed:
            raise Refused(_("This room is closed."))
        if host is not None and room.host_id != host.pk:
            raise Refused(_("Only the host can do that."))
        last_used = room.updated_at
        yield room
        room.version += 1
        room.updated_at = clock.now_datetime() if is_use else last_used
        room.save()
        broadcast.send_on_commit(news, room=room.pk)


def pass_role(room: Room, host_id: int | None) -> None:
    """Make someone else the host. Call while changing the room."""
    room.host_id, room.handed_over_at = host_id, clock.now_datetime()
    host_changed.send(Room, room=room)


def require_no_match(room: Room) -> None:
    if room.in_play:
        raise Refused(_("A match is under way. Wait for it to end."))


def redraw(room: Room) -> None:
    """Have the room's screens read it again, without counting as activity in the room."""
    Room.objects.filter(pk=room.pk).update(version=F("version") + 1)
    broadcast.send_on_commit("room_changed", room=room.pk)


def redraw_all() -> None:
    """After a change of the switches or a bot profile. Each process finds its outdated rooms."""
    broadcast.send_on_commit("site_changed")
