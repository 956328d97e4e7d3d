"""The seats around a board, for live tables and replays alike."""

from collections.abc import Mapping, Sequence

from games.engine.table import Table
from games.person import Person
from games.screens.board import Board
from games.screens.regions import Region, region


def plates(
    table: Table, board: Board, people: Sequence[Person], absences: Mapping[int, str]
) -> dict[str, Region]:
    match, verdict = table.match, board.verdict
    on_turn = table.waiting_for if match.in_round and not table.paused else ()
    return {
        f"plate-{seat}": region(
            "matches/plate.html",
            seat=seat,
            person=person,
            status=board.statuses[seat],
            badge=board.badges.get(seat),
            stake=verdict.stake if verdict and verdict.seat == seat else "",
            absence=absences.get(seat),
            on_turn=seat in on_turn,
            score=None if match.in_round else match.scores[-1][seat],
        )
        for seat, person in enumerate(people)
    }
