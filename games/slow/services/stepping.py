"""Plays a slow table on, in memory, until it waits for a person."""

import logging
from collections.abc import Sequence
from typing import Any

from games import clock
from games.bots import workers
from games.bots.profiles import Character
from games.engine.acts import Act
from games.engine.bots import Bot
from games.engine.moves import Move
from games.engine.table import Table
from games.engine.table_bots import catch_up, new_bot, seeded_random
from games.matches.services import log
from games.models import Player
from games.slow import turns
from games.slow.services import outages

logger = logging.getLogger(__name__)


class Stepper:
    def __init__(self, players: Sequence[Player], *, is_attended: bool) -> None:
        self._players, self._is_attended = players, is_attended
        self._outside_bots = {each.seat for each in players if each.is_outside_bot}
        self._bots: dict[tuple[int, int], tuple[Bot[Any, Any], int]] = {}  # By round and seat.

    def steps(self, table: Table) -> list[Table]:
        """The table after each entry that is due now. None of them is stored."""
        made = []
        if owed := outages.time_owed(table):
            made.append(table := table.extended(owed, clock.now()))
        while after := self._step(table, clock.now()):
            made.append(table := after)
        return made

    def _step(self, table: Table, now: float) -> Table | None:
        if table.over or table.paused:
            return None
        if act := turns.seating_act(table, self._outside_bots):
            return table.play(act, now)
        is_overdue = table.deadline is not None and table.deadline <= now
        if self._is_attended and not is_overdue:
            return None  # The live table plays on, at a pace that people can follow.
        if not table.match.in_round:
            return table.play(Move(Act.DEAL), now, shuffle=log.next_shuffle(table))
        if move := table.table_move:
            return table.play(move, now, auto=move.seat is not None)
        [seat] = table.waiting_for
        if is_overdue or seat in table.bots | table.stand_ins:
            return table.play(self._choice(table, seat), now, auto=seat not in table.bots)
        return None

    def _choice(self, table: Table, seat: int) -> Move:
        bot, view = self._briefed(table, seat), table.view(seat)
        if bot.needs_search(view):
            move = _search(bot, table, seat)
        else:
            move = bot.choose(view, seeded_random(table, seat))
        return move or table.game.table_rules.timeout_move(table.match.state)

    def _briefed(self, table: Table, seat: int) -> Bot[Any, Any]:
        key, player = (len(table.match.shuffles), seat), self._players[seat]
        traits = Character.of(table.game, player).traits
        bot, briefed = self._bots.get(key) or new_bot(table, seat, traits)
        catch_up(bot, table, seat, briefed)
        self._bots[key] = bot, table.number
        return bot


def _search(bot: Bot[Any, Any], table: Table, seat: int) -> Move | None:
    view, pool = table.view(seat), workers.unwatched_searches
    try:
        search = workers.search(bot, view, seeded_random(table, seat), pool)
        return search.result(workers.SEARCH_SECONDS)
    except Exception as error:
        logger.warning("A search failed, so the bot plays its quick move: %r", error)
        return bot.quick(view, seeded_random(table, seat))
