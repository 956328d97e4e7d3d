"""Players who were dealt in and never came. Anyone who goes later is left to the timer."""

from collections.abc import Iterable, Iterator

from games.engine.table import Table
from games.live.attendance import Attendance
from games.rooms.services.snapshot import RoomSnapshot


def seats(
    room: RoomSnapshot, table: Table, attendance: Attendance, away: Iterable[int], now: float
) -> Iterator[int]:
    """Those that a stand-in should take now."""
    # An untimed table has chosen to wait, and in a rated match a stand-in can cost the match.
    if not table.timer or table.stakes.rated or table.over or table.paused:
        return
    if table.is_slow or len(table.match.shuffles) > 1:
        return
    patience = room.kind.no_show_seconds
    for user_id in away:
        seat = room.seat_of(user_id)
        if seat is None or seat in table.stand_ins | room.outside_bots:
            continue
        entries = [each.entry for each in table.since(0)]
        came = any(entry.move.seat == seat and not entry.auto for entry in entries)
        if not came and min(attendance.absence(user_id, now), now - entries[-1].at) > patience:
            yield seat
