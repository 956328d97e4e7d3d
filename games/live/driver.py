"""Decides what a table does next by itself: bots' moves, timeouts, stand-ins and the next deal."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import Struct

from games.engine.game import Bot
from games.engine.moves import Move
from games.engine.table import Act, Table

TIMEOUTS_BEFORE_STAND_IN = 2
UNWATCHED_SCORES_SECONDS = 5
LESSON_SLOWDOWN = 1.4


class Plan(Struct, frozen=True):
    due: float
    move: Move
    auto: bool = False


class Driver:
    """Lives for one round, as do its bots' memories."""

    def __init__(self, match_id: int, table: Table) -> None:
        self.round = match_id, len(table.match.shuffles)
        self._bots: dict[int, tuple[Bot[Any, Any], int]] = {}  # With the last entry each saw.
        self._intentions: dict[int, Plan] = {}

    def plan(self, table: Table, now: float) -> Plan | None:
        """The next thing to happen, unless a person moves first."""
        if table.over or table.paused:
            self._intentions.clear()
            return None
        plans = self._in_round(table, now) if table.match.in_round else _between_rounds(table)
        return min((*_stand_ins(table), *plans), key=lambda plan: plan.due, default=None)

    def _in_round(self, table: Table, now: float) -> Iterator[Plan]:
        manners, state = table.game.manners, table.match.state
        if forced := manners.forced_move(state):
            yield Plan(0, forced, auto=True)
        if table.deadline is not None:
            move = manners.timeout_move(state)
            yield Plan(table.deadline, move, auto=move.seat is not None)
        if table.step and table.entry.move.seat is not None:
            self._forget_if_done(table.entry.move.seat, table.entry.move)
        intentions = {
            seat: plan
            for seat in sorted(table.bots | table.stand_ins)
            if (plan := self._intention(table, seat, now))
        }
        self._intentions = intentions
        yield from intentions.values()

    def _forget_if_done(self, seat: int, move: Move) -> None:
        if (plan := self._intentions.get(seat)) and plan.move == move:
            del self._intentions[seat]

    def _intention(self, table: Table, seat: int, now: float) -> Plan | None:
        # Seeded by public facts alone, so that every process plans the same move.
        random = Random(f"{table.match.shuffles[-1].commitment}:{table.number}:{seat}")
        view = table.view(seat)
        if table.script:
            move = table.script[0].move if table.script[0].move.seat == seat else None
        else:
            move = self._bot(table, seat).choose(view, random)
        if move is None:
            return None
        # Someone else's move doesn't make a bot start its thinking over.
        if (earlier := self._intentions.get(seat)) and earlier.move == move:
            return earlier
        pace = table.game.manners.pace(move, view) * (LESSON_SLOWDOWN if table.script else 1)
        return Plan(now + pace * random.uniform(1, 1.25), move, auto=seat in table.stand_ins)

    def _bot(self, table: Table, seat: int) -> Bot[Any, Any]:
        bot, seen = self._bots.get(seat) or (table.game.bot(seat), 0)
        for moment in reversed(list(table.moments(seat, since=seen))):
            bot.witness(moment.event)
        self._bots[seat] = bot, table.number
        return bot


def _stand_ins(table: Table) -> Iterator[Plan]:
    for seat in sorted(set(table.timeouts) - table.stand_ins):
        if table.timeouts.count(seat) >= TIMEOUTS_BEFORE_STAND_IN:
            yield Plan(0, Move(Act.STAND_IN, seat))


def _between_rounds(table: Table) -> Iterator[Plan]:
    if table.deadline is not None:
        yield Plan(table.deadline, Move(Act.DEAL))
    if not table.waiting_for:
        wait = 0 if table.continued else UNWATCHED_SCORES_SECONDS
        yield Plan(table.entry.at + wait, Move(Act.DEAL))
