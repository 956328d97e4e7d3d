"""Keeps the rooms that this process has open in step with the site's record of who is online."""

from games.live import database
from games.live.room import LiveRoom
from games.rooms.services import presence


async def report(rooms: dict[int, LiveRoom]) -> None:
    here: set[presence.Attendee] = set()
    left: dict[presence.Attendee, float] = {}
    before = {room.attendance: dict(room.attendance.just_left) for room in rooms.values()}
    for room_id, room in rooms.items():
        here |= {(room_id, pk) for pk in room.attendance.connected}
        left |= {(room_id, pk): when for pk, when in room.attendance.just_left.items()}
    if here or left:  # An empty site writes nothing.
        await database.report(presence.report, "rooms", here, left)
    for attendance, reported in before.items():
        attendance.just_left = dict(attendance.just_left.items() - reported.items())


async def read(rooms: dict[int, LiveRoom]) -> None:
    """Members who aren't connected to this process may be on another."""
    elsewhere = [
        (room_id, pk)
        for room_id, room in rooms.items()
        for pk in room.snapshot.members.keys() - room.attendance.connected
    ]
    seen = await database.read(presence.last_seen, elsewhere) if elsewhere else {}
    for (room_id, user_id), when in seen.items():
        rooms[int(room_id)].attendance.learn({user_id: when})
