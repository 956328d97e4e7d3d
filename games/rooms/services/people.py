"""Keeping rooms and history in step with accounts."""

from contextlib import suppress

from django.db.models import Q

from accounts.models import User
from games.errors import Refused
from games.models import Room
from games.rooms.services import entry, membership
from games.rooms.services.changes import changing, redraw


def inherit(guest: User, user: User) -> None:
    """Move a guest's seats, rooms and matches to the account that they signed in to."""
    banned = user.sanctions.bans().exists()
    for room in Room.objects.filter(members__user=guest, is_closed=False):
        is_inside = room.members.filter(user=user).exists()
        if banned or (not is_inside and _is_shut_out(room, user)):
            membership.leave(room, guest)
            continue
        with changing(room):
            if room.host == guest:
                room.host = user
            if entry.player_in(room, user):
                # Nobody sees two hands: the account keeps its own, and a bot takes the guest's.
                room.members.get_or_create(user=user)
                room.seats.get_or_create(user=user)
                room.save()
                membership.leave(room, guest)
                continue
            if not is_inside:
                room.members.filter(user=guest).update(user=user)
            if not room.seats.filter(user=user).exists():
                room.seats.filter(user=guest).update(user=user)
    shared = guest.plays.filter(match__players__user=user)
    guest.plays.filter(pk__in=shared).update(user=None, label=guest.name)
    guest.plays.update(user=user)
    guest.imports.update(user=user)
    guest.chat.update(user=user)
    guest.reports_made.update(reporter=user)
    guest.reports_against.update(accused=user)
    guest.removals.exclude(room__removals__user=user).update(user=user)
    user.barred_from.add(*guest.barred_from.all())


def _is_shut_out(room: Room, user: User) -> bool:
    """Whether the room would refuse this account, which its guest's being inside can't undo."""
    was_removed = room.removals.filter(user=user).exists()
    return entry.is_kept_out(room, [user.pk]) or (was_removed and room.is_locked)


def redraw_rooms(user: User) -> None:
    """Redraw every open room that shows this person or their messages."""
    shown_in = Q(pk__in=user.memberships.values("room")) | Q(pk__in=user.chat.values("room"))
    shown_in |= Q(match__in=user.plays.values("match"))
    for room in Room.objects.filter(shown_in, is_closed=False).order_by("pk"):
        redraw(room)


def leave_all_rooms(user: User, *, by_staff: bool = False) -> None:
    for room in Room.objects.filter(members__user=user, is_closed=False).order_by("pk"):
        with suppress(Refused):  # It has just closed.
            membership.leave(room, user, by_staff=by_staff)
