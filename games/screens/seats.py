"""The seats around a board, for live tables and replays alike."""

from collections.abc import Container, Mapping, Sequence

from games.screens.board import Board
from games.screens.regions import Region, region
from games.services.person import Person


def plates(
    board: Board, people: Sequence[Person], on_turn: Container[int], absences: Mapping[int, str]
) -> dict[str, Region]:
    return {
        f"plate-{seat}": region(
            "plate.html",
            seat=seat,
            person=person,
            status=board.statuses[seat],
            badge=board.badges.get(seat),
            absence=absences.get(seat),
            on_turn=seat in on_turn,
        )
        for seat, person in enumerate(people)
    }
