"""A bot in one seat for one round: what it means to do next, and when."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from games.bots import workers
from games.bots.profiles import Character
from games.engine.moves import Move
from games.engine.table import Table
from games.engine.table_bots import catch_up, new_bot, seeded_random
from games.live import pacing
from games.live.spawn import spawn

logger = logging.getLogger(__name__)


class Plan(Struct, frozen=True):
    due: float
    move: Move
    auto: bool = False


class SeatBot:
    def __init__(
        self, table: Table, seat: int, character: Character, on_answer: Callable[[], None]
    ) -> None:
        self._seat, self._tempo, self._on_answer = seat, character.tempo, on_answer
        self._slowness = character.slowness
        self._bot, self._briefed = new_bot(table, seat, character.traits)
        self._asked: tuple[int, float] = (0, 0)  # At which entry, and when.
        self._answer: Move | None = None
        self._search: asyncio.Task[None] | None = None
        self._plan: Plan | None = None

    def plan(self, table: Table, now: float, pace: float) -> Plan | None:
        if table.number != self._asked[0]:
            self._ask(table, now, pace)
        if self._search:
            return None
        if self._answer is None:
            self._plan = None
        # Someone else's move doesn't make a bot start its thinking over.
        elif self._plan is None or self._plan.move != self._answer:
            wait = (
                pace * self._slowness * pacing.delay(table, self._seat, self._answer, self._tempo)
            )
            # From when it was asked, or the length of a search would hint at its cards.
            self._plan = Plan(self._asked[1] + wait, self._answer, self._seat in table.stand_ins)
        return self._plan

    def _ask(self, table: Table, now: float, pace: float) -> None:
        seat = self._seat
        if any(moment.event.move.seat == seat for moment in table.moments(seat, self._briefed)):
            self._plan = None
        catch_up(self._bot, table, seat, self._briefed)
        self._briefed, self._asked = table.number, (table.number, now)
        if self._search:
            self._search.cancel()
            self._search = None
        if table.script:
            self._answer = table.script[0] if table.script[0].seat == seat else None
        elif self._bot.needs_search(view := table.view(seat)):
            pool = workers.searches if pace == pacing.FOR_PEOPLE else workers.unwatched_searches
            self._search = spawn(self._think(table, view, pool))
        else:
            self._answer = self._bot.choose(view, seeded_random(table, seat))

    async def _think(self, table: Table, view: Any, pool: workers.Pool) -> None:
        try:
            async with asyncio.timeout(workers.SEARCH_SECONDS):
                searching = workers.search(self._bot, view, seeded_random(table, self._seat), pool)
                self._answer = await asyncio.wrap_future(searching)
        except Exception as error:
            logger.warning("A search failed, so the bot plays its quick move: %r", error)
            self._answer = self._bot.quick(view, seeded_random(table, self._seat))
        self._search = None
        self._on_answer()
