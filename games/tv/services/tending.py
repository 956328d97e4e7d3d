"""Notes which televisions are on, and forgets those that nobody is using."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Q

from games import clock
from games.models import Member, Room
from games.rooms.services import presence
from games.rooms.services.changes import redraw
from games.tv.models import Television
from games.tv.services import access, attaching

OFF_AFTER = timedelta(seconds=20)  # Long enough for a reload, or for another process to report.


def tend(connected: Collection[int]) -> None:
    """`connected` has the ids of those that hold a socket to this process."""
    if not Television.objects.exists():  # A site without any writes nothing.
        return
    now = clock.now_datetime()
    if connected:
        Television.objects.filter(pk__in=connected).update(seen_at=now)
        _note_use(connected)
    _switch(Q(is_on=False, seen_at__gte=now - OFF_AFTER), is_on=True)
    _switch(Q(is_on=True, seen_at__lt=now - OFF_AFTER), is_on=False)
    for television in Television.objects.filter(access.is_idle()).select_related("room"):
        attaching.forget(television)


def _note_use(connected: Collection[int]) -> None:
    members = Member.objects.filter(room__televisions__in=connected, user__is_bot=False)
    seen = presence.last_seen(members.values_list("room_id", "user_id"))
    latest = {room_id: when for (room_id, _user), when in sorted(seen.items(), key=lambda s: s[1])}
    for room_id, when in latest.items():
        at = datetime.fromtimestamp(when, UTC)
        Television.objects.filter(room=int(room_id), used_at__lt=at - OFF_AFTER).update(used_at=at)


def _switch(due: Q, *, is_on: bool) -> None:
    """Its room's phones become hands, or get the whole table back."""
    for pk, room_id in Television.objects.filter(due).values_list("pk", "room"):
        with transaction.atomic():
            if room_id:  # First, as a room is locked before its televisions.
                redraw(Room(pk=room_id))
            Television.objects.filter(due, pk=pk).update(is_on=is_on)
