"""Keeping rooms and history in step with accounts."""

from contextlib import suppress

from accounts.models import User
from games.models import Room
from games.services import news, rooms
from games.services.editing import editing
from games.services.errors import Refused


def inherit(guest: User, user: User) -> None:
    """Move a guest's seats, rooms and matches to the account that they signed in to."""
    for room in Room.objects.filter(members__user=guest, is_closed=False):
        with editing(room):
            if room.host == guest:
                room.host = user
            room.members.get_or_create(user=user)
            if not room.seats.filter(user=user).exists():
                room.seats.filter(user=guest).update(user=user)
        if rooms.player_in(room, user):
            # Nobody sees two hands: the account keeps its own, and a bot takes the guest's.
            rooms.leave(room, guest)
    shared = guest.plays.filter(match__players__user=user)
    guest.plays.filter(pk__in=shared).update(user=None, label=guest.name)
    guest.plays.update(user=user)


def refresh(user: User) -> None:
    """Show a new name in this person's rooms, and have their sockets prove themselves again."""
    for room in Room.objects.filter(members__user=user, is_closed=False):
        with suppress(Refused), editing(room):
            pass
    news.send_on_commit("user_changed", user=user.pk)
