"""Whom a slow table waits for, and since when. All of it is read from the log."""

from collections.abc import Set
from itertools import takewhile

from games.engine.acts import Act
from games.engine.moves import Move
from games.engine.table import Table

MISSES_BEFORE_STAND_IN = 2
REMINDER_SHARE = 1 / 4  # Of a turn's time, which is left when its reminder goes.


def awaited(table: Table) -> int | None:
    """The seat whose player must move next, or `None` if the table can go on by itself."""
    if table.paused or table.table_move:
        return None
    return next((s for s in table.waiting_for if s not in table.bots | table.stand_ins), None)


def shown_on_turn(table: Table) -> int | None:
    """As `awaited`, but a delegated move looks like its player's own while it waits to be made."""
    move = table.table_move
    if move and not table.paused and move.seat in table.delegated - table.stand_ins:
        return move.seat
    return awaited(table)


def seating_act(table: Table, outside_bots: Set[int]) -> Move | None:
    """A stand-in for whoever keeps missing turns, or the end of a match that everyone has left."""
    if table.over:
        return None
    players = set(range(table.match.seats)) - table.bots
    for seat in sorted(players - table.stand_ins):
        if table.timeouts.count(seat) >= MISSES_BEFORE_STAND_IN:
            return Move(Act.STAND_IN, seat)
    return Move(Act.CLOSE) if table.is_left_to_stand_ins(outside_bots) else None


def _this_turn(table: Table) -> list[Table]:
    """The table after each entry since the turn began, newest first."""
    period = table.period
    return list(takewhile(lambda each: each.period == period, table.since(0)))


def start_of_wait(table: Table) -> Table:
    """The table after the entry that began the turn, ended a pause, or gave its seat back."""
    *later, first = _this_turn(table)

    def waits_afresh(move: Move) -> bool:
        return move.do == Act.RESUME or (move.do == Act.BACK and move.seat in table.waiting_for)

    return next((each for each in later if waits_afresh(each.entry.move)), first)


def reminder_time(table: Table) -> float:
    assert table.deadline is not None
    return table.deadline - REMINDER_SHARE * table.timer


def uncredited_spans(table: Table, now: float) -> list[tuple[float, float]]:
    """When this turn's clock has run, since it was last given time back. Oldest first."""
    spans, until = [], now
    for each in _this_turn(table):
        if not each.paused:
            spans.append((each.entry.at, until))
        if each.entry.move.do == Act.WAKE:
            break
        until = each.entry.at
    return spans[::-1]
