"""Rebuilds any position of a recorded match as a table, and shows it from a perspective."""

from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from games.engine.acts import Act, Entry
from games.engine.history import History, SeenMove
from games.engine.match import Match
from games.engine.moves import Move, parse_move
from games.engine.record import Record
from games.engine.table import Table

# Longer than anything lingers on a live screen, so that each position shows only its own move.
STEP_SECONDS = 60


class Perspective(StrEnum):
    SAW = "saw"
    KNEW = "knew"
    ALL = "all"


def positions(record: Record, end: Match, index: int) -> list[Table]:
    """The table after this round's deal and after each move. `end` is the record, replayed."""
    before = replace(end, shuffles=end.shuffles[:index], scores=end.scores[:index], state=None)
    tables = [Table(before).replay(Entry(1, Move(Act.DEAL), 0, shuffle=end.shuffles[index]))]
    for number, data in enumerate(record.rounds[index].moves, start=2):
        move, auto = parse_move(data, end.game.verbs), data.get("auto") is True
        tables.append(tables[-1].replay(Entry(number, move, number * STEP_SECONDS, auto)))
    return tables


def history(table: Table, seat: int) -> History[Any, Any]:
    """This round so far, as one seat saw it."""
    moves = [
        SeenMove(each.before.view(seat), each.witnessed(seat), each.entry.auto)
        for each in table.since(0)
        if each.step and each.before
    ]
    match, index = table.match, len(table.match.shuffles) - 1
    return History(match.options, seat, index, moves[::-1], table.view(seat), match.scores[:index])


def view(table: Table, seat: int, perspective: Perspective) -> Any:
    replay, state = table.game.replay, table.match.state
    if perspective is Perspective.KNEW:
        events = [moment.event for moment in table.moments(seat)]
        return table.restrained(replay.knew(state, seat, events[::-1]))
    return replay.everything(state, seat) if perspective is Perspective.ALL else table.view(seat)


def witnessed(table: Table, seat: int, perspective: Perspective) -> Any:
    """The move that led here, with the secret that came of it if this perspective shows that."""
    return table.witnessed(table.entry.move.seat if perspective is Perspective.ALL else seat)
