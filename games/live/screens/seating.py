"""The seats around a board, for live tables and replays alike."""

from collections.abc import Container, Mapping, Sequence

from games.engine.board import Board
from games.engine.parts import Part, group, part, shared, text
from games.services.person import Person


def seating(
    board: Board,
    people: Sequence[Person],
    own: int | None,
    on_turn: Container[int],
    absences: Mapping[int, str],
) -> tuple[Part, Part]:
    """The viewer's own seat, and the others clockwise from its left."""
    seats = [
        _seat(
            seat,
            person.name,
            _plate(
                seat,
                person,
                board.statuses[seat],
                board.badges.get(seat),
                absences.get(seat),
                seat in on_turn,
            ),
            board.holdings[seat],
            board.zooms and seat != own,
        )
        for seat, person in enumerate(people)
    ]
    mine, rivals = ([], seats) if own is None else ([seats[own]], seats[own + 1 :] + seats[:own])
    return group("own", "own", mine), group("rivals", "rivals", rivals)


@shared
def _seat(seat: int, name: str, plate: Part, holding: Part, zooms: bool) -> Part:
    template = "games/table/seat.html"
    return part(
        f"seat-{seat}", template, seat=seat, name=name, zooms=zooms, plate=plate, holding=holding
    )


@shared
def _plate(
    seat: int, person: Person, status: str, badge: str | None, absence: str | None, on_turn: bool
) -> Part:
    return part(
        f"plate-{seat}",
        "games/table/plate.html",
        person=person,
        colour=seat,
        status=text(f"status-{seat}", status),
        badge=badge,
        absence=absence,
        on_turn=on_turn,
    )
