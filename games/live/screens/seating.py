"""The seats around a board, for live tables and replays alike."""

from collections.abc import Container, Mapping, Sequence

from games.engine.board import Board
from games.engine.parts import Part, group, part, text
from games.services.snapshot import Person


def seating(
    board: Board,
    people: Sequence[Person],
    own: int | None,
    on_turn: Container[int],
    absences: Mapping[int, str],
) -> tuple[Part, Part]:
    """The viewer's own seat, and the others clockwise from its left."""
    seats = [
        part(
            f"seat-{seat}",
            "games/table/seat.html",
            seat=seat,
            name=person.name,
            zooms=board.zooms and seat != own,
            holding=board.holdings[seat],
            plate=part(
                f"plate-{seat}",
                "games/table/plate.html",
                person=person,
                colour=seat,
                status=text(f"status-{seat}", board.statuses[seat]),
                absence=absences.get(seat),
                on_turn=seat in on_turn,
            ),
        )
        for seat, person in enumerate(people)
    ]
    mine, rivals = ([], seats) if own is None else ([seats[own]], seats[own + 1 :] + seats[:own])
    return group("own", "own", mine), group("rivals", "rivals", rivals)
