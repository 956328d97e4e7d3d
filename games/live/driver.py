"""Decides what a table does next by itself: bots' moves, timeouts, stand-ins and the next deal."""

from collections.abc import Callable, Iterator, Sequence

from games.engine.acts import Act
from games.engine.moves import Move
from games.engine.table import Table
from games.live.seat_bot import Plan, SeatBot
from games.services.play.bots import Character

TIMEOUTS_BEFORE_STAND_IN = 2
UNWATCHED_SCORES_SECONDS = 5


class Driver:
    def __init__(self, replan: Callable[[], None]) -> None:
        self._replan = replan  # Called when a bot's search has an answer.
        self._bots: dict[tuple[str, int, Character], SeatBot] = {}

    def plan(self, table: Table, characters: Sequence[Character], now: float) -> Plan | None:
        """The next thing to happen, unless a person moves first."""
        playing = table.match.in_round and not (table.over or table.paused)
        # A bot lasts for one round, and is made afresh when an admin changes its profile.
        seats = sorted(table.bots | table.stand_ins) if playing else ()
        wanted = [(table.match.shuffles[-1].commitment, seat, characters[seat]) for seat in seats]
        self._bots = {
            key: self._bots.get(key) or SeatBot(table, key[1], key[2], self._replan)
            for key in wanted
        }
        if table.is_walkover:
            return Plan(0, Move(Act.WALKOVER))
        if table.over or table.paused:
            return None
        plans = self._in_round(table, now) if playing else _between_rounds(table)
        return min((*_stand_ins(table), *plans), key=lambda plan: plan.due, default=None)

    def _in_round(self, table: Table, now: float) -> Iterator[Plan]:
        table_rules, state = table.game.table_rules, table.match.state
        if forced := table_rules.forced_move(state):
            yield Plan(0, forced, auto=True)
        if table.deadline is not None:
            move = table_rules.timeout_move(state)
            yield Plan(table.deadline, move, auto=move.seat is not None)
        yield from filter(None, (bot.plan(table, now) for bot in self._bots.values()))


def _stand_ins(table: Table) -> Iterator[Plan]:
    for seat in sorted(set(table.timeouts) - table.stand_ins - table.bots):
        if table.timeouts.count(seat) >= TIMEOUTS_BEFORE_STAND_IN:
            yield Plan(0, Move(Act.STAND_IN, seat))


def _between_rounds(table: Table) -> Iterator[Plan]:
    if table.deadline is not None:
        yield Plan(table.deadline, Move(Act.DEAL))
    if not table.waiting_for:
        wait = 0 if table.continued else UNWATCHED_SCORES_SECONDS
        yield Plan(table.entry.at + wait, Move(Act.DEAL))
