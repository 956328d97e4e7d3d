"""The seats around a board, for live tables and replays alike."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from games.engine.table import Table
from games.person import Person
from games.screens.board import Board
from games.screens.regions import Region, region

BySeat = tuple[tuple[int, str], ...]


def plates(
    table: Table, board: Board, people: Sequence[Person], absences: Mapping[int, str]
) -> dict[str, Region]:
    stakes = ((board.verdict.seat, board.verdict.stake),) if board.verdict else ()
    words = tuple(board.badges.items()), stakes, tuple(absences.items())
    return _plates(table, tuple(people), tuple(board.statuses), *words)


@lru_cache(maxsize=8)  # A move's viewers are drawn in a row, and see the same.
def _plates(
    table: Table,
    people: tuple[Person, ...],
    statuses: tuple[str, ...],
    badges: BySeat,
    stakes: BySeat,
    absences: BySeat,
) -> dict[str, Region]:
    match = table.match
    on_turn = table.waiting_for if match.in_round and not table.paused else ()
    return {
        f"plate-{seat}": region(
            "matches/plate.html",
            seat=seat,
            person=person,
            status=statuses[seat],
            badge=dict(badges).get(seat),
            stake=dict(stakes).get(seat, ""),
            absence=dict(absences).get(seat),
            on_turn=seat in on_turn,
            score=None if match.in_round else match.scores[-1][seat],
        )
        for seat, person in enumerate(people)
    }
