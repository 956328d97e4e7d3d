"""Decides what a table does next by itself: bots' moves, timeouts, stand-ins and the next deal."""

from collections.abc import Callable, Iterator

from games.bots.profiles import Character
from games.engine.acts import Act
from games.engine.moves import Move
from games.engine.table import Table
from games.live import pacing
from games.live.seat_bot import Plan, SeatBot
from games.rooms.services.snapshot import RoomSnapshot

TIMEOUTS_BEFORE_STAND_IN = 2
UNWATCHED_SCORES_SECONDS = 5
UNWATCHED_TAPS_SECONDS = 0.4
SILENCE_SECONDS = 30  # That an outside bot may keep an untimed table waiting.


class Driver:
    def __init__(self, replan: Callable[[], None], now: float) -> None:
        self.began = now
        self._replan = replan  # Called when a bot's search has an answer.
        self._bots: dict[tuple[str, int, Character], SeatBot] = {}

    def plan(self, table: Table, room: RoomSnapshot, now: float, pace: float) -> Plan | None:
        """The next thing to happen, unless a person moves first."""
        is_still = table.over or table.paused or table.awaits_press
        playing = table.match.in_round and not is_still
        # A bot lasts for one round, and is made afresh when an admin changes its profile.
        seats = sorted(table.bots | table.stand_ins) if playing else ()
        characters = room.characters
        wanted = [(table.match.shuffles[-1].commitment, seat, characters[seat]) for seat in seats]
        self._bots = {
            key: self._bots.get(key) or SeatBot(table, key[1], key[2], self._replan)
            for key in wanted
        }
        if table.is_walkover:
            return Plan(0, Move(Act.WALKOVER))
        if is_still:
            return None
        if table.is_slow:
            return self._slow(table, now, pace)
        outside = room.outside_bots
        plans = (
            self._in_round(table, outside, now, pace)
            if playing
            else _between_rounds(table, outside, pace)
        )
        return min((*_stand_ins(table), *plans), key=lambda plan: plan.due, default=None)

    def _slow(self, table: Table, now: float, pace: float) -> Plan | None:
        """Only what those who are here should watch. Turns run out elsewhere, watched or not."""
        if not table.match.in_round:
            is_watched = pace == pacing.FOR_PEOPLE
            return Plan(table.deadline if table.deadline and is_watched else 0, Move(Act.DEAL))
        if move := table.table_move:
            return Plan(0, move, auto=move.seat is not None)
        on_turn = (bot for key, bot in self._bots.items() if key[1] in table.waiting_for)
        return next((bot.plan(table, now, pace) for bot in on_turn), None)

    def _in_round(
        self, table: Table, outside: frozenset[int], now: float, pace: float
    ) -> Iterator[Plan]:
        table_rules, state = table.game.table_rules, table.match.state
        if forced := table_rules.forced_move(state):
            yield Plan(0, forced, auto=True)
        for seat in outside and sorted(outside.intersection(table.waiting_for) - table.stand_ins):
            yield Plan(patience_ends(table, seat, self.began), Move(Act.STAND_IN, seat))
        if (deadline := deadline_of(table, pace)) is not None:
            move = table_rules.timeout_move(state)
            yield Plan(deadline, move, auto=move.seat is not None)
        last = table.entry.move
        if last.seat in outside and last.do == Act.STAND_IN:
            pace = pacing.FLAT_OUT  # Or a bot could stall for ever, by taking its seat back.
        plans = filter(None, (bot.plan(table, now, pace) for bot in self._bots.values()))
        # When all are due at once, moves out of turn go first, or they would never get a chance.
        yield from plans if pace else sorted(plans, key=lambda p: p.move.seat in table.waiting_for)


def deadline_of(table: Table, pace: float) -> float | None:
    """The table's own, unless it waits for no seat in particular and there are only bots."""
    if pace == pacing.FOR_PEOPLE or table.deadline is None or table.waiting_for:
        return table.deadline
    return min(table.deadline, table.entry.at + UNWATCHED_TAPS_SECONDS)


def patience_ends(table: Table, seat: int, running_since: float) -> float:
    """When an outside bot that the table is waiting for gets a stand-in."""
    if table.deadline is not None:
        return table.deadline
    began = next(
        each.entry.at
        for each in table.since(0)
        if each.entry.move.seat == seat
        or each.entry.move.do == Act.RESUME
        or each.before is None
        or seat not in each.before.waiting_for
    )
    return max(began, running_since) + SILENCE_SECONDS


def _stand_ins(table: Table) -> Iterator[Plan]:
    for seat in sorted(set(table.timeouts) - table.stand_ins - table.bots):
        if table.timeouts.count(seat) >= TIMEOUTS_BEFORE_STAND_IN:
            yield Plan(0, Move(Act.STAND_IN, seat))


def _between_rounds(table: Table, outside: frozenset[int], pace: float) -> Iterator[Plan]:
    if pace != pacing.FOR_PEOPLE:
        yield Plan(0, Move(Act.DEAL))
    for seat in sorted(outside.intersection(table.waiting_for)):
        yield Plan(0, Move(Act.CONTINUE, seat))
    if table.deadline is not None:
        yield Plan(table.deadline, Move(Act.DEAL))
    if not table.waiting_for:
        wait = 0 if table.continued - outside else UNWATCHED_SCORES_SECONDS
        yield Plan(table.entry.at + wait, Move(Act.DEAL))
