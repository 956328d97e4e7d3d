"""The page that a room leads back to, which may not be open to everyone in the room."""

from collections.abc import Callable, Collection

from config.runtime.hooks import Hook
from games.models import Room
from games.rooms.services.presence import Attendee

# Picks out the people whom a feature's pages would turn away.
OUTSIDERS = Hook[Callable[[Collection[Attendee]], set[Attendee]]]("outsiders")


def turned_away(attendees: Collection[Attendee]) -> set[Attendee]:
    return {each for pick in OUTSIDERS for each in pick(attendees)} if attendees else set()


def path_for(room: Room, user_id: int | None) -> str:
    """Empty if the room has no such page, or none that this person can open."""
    is_open = room.parent_path and not turned_away([(room.pk, user_id or 0)])
    return room.parent_path if is_open else ""
