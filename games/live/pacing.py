"""How fast bots play, ours and outside ones alike. It depends on who is there to follow them."""

import asyncio
import time

from games.engine.bots import Tempo
from games.engine.moves import Move
from games.engine.table import Table
from games.engine.table_bots import seeded_random
from games.rooms.services.snapshot import RoomSnapshot

# Each is the share of its usual time that a bot takes.
FOR_PEOPLE = 1.0
FLAT_OUT = 0.0

LESSON_SLOWDOWN = 1.4
UNWATCHED_MOVES_PER_SECOND = 150


def pace_of(room: RoomSnapshot, away: frozenset[int]) -> float:
    """A person counts while they have a seat, or are watching."""
    if not room.outside_bots or any(
        not who.is_outside_bot and (pk in room.seat_by_user or pk not in away)
        for pk, who in room.members.items()
    ):
        return FOR_PEOPLE
    return room.kind.unwatched_pace


def delay(table: Table, seat: int, move: Move, tempo: Tempo) -> float:
    """Seconds that a bot takes over this move, in front of people."""
    seconds = table.game.table_rules.pace(move, table.view(seat), tempo)
    slowdown = LESSON_SLOWDOWN if table.script else 1
    return seconds * seeded_random(table, seat).uniform(1, 1.25) * slowdown


class RateLimiter:
    """Shared by all tables of bots, so that however many there are, people's tables have room."""

    def __init__(self) -> None:
        self._next = 0.0

    async def wait(self) -> None:
        now = time.monotonic()
        turn = max(now, self._next)
        self._next = turn + 1 / UNWATCHED_MOVES_PER_SECOND
        await asyncio.sleep(turn - now)


unwatched = RateLimiter()
