"""The seats around a board, for live tables and replays alike."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from games.engine.table import Table
from games.person import Person
from games.screens.board import Board
from games.screens.regions import Region, region

Sitters = Sequence[tuple[int, Person]]


class Ring(Struct, frozen=True):
    """The viewer's rivals in turn order: up the left side, across the top and down the right."""

    left: Sitters
    top: Sitters
    right: Sitters

    @property
    def size(self) -> int:
        return len(self.left) + len(self.top) + len(self.right)


def ring(players: Sequence[Person], own: int | None) -> Ring:
    seats = list(enumerate(players))
    rivals = seats if own is None else seats[own + 1 :] + seats[:own]
    side = len(rivals) // 3
    top_ends = len(rivals) - side
    return Ring(rivals[:side], rivals[side:top_ends], rivals[top_ends:])


def plates(
    table: Table, board: Board, people: Sequence[Person], absences: Mapping[int, str]
) -> dict[str, Region]:
    match = table.match
    on_turn = table.waiting_for if match.in_round and not table.paused else ()
    return {
        f"plate-{seat}": region(
            "plate.html",
            seat=seat,
            person=person,
            status=board.statuses[seat],
            badge=board.badges.get(seat),
            absence=absences.get(seat),
            on_turn=seat in on_turn,
            score=None if match.in_round else match.scores[-1][seat],
        )
        for seat, person in enumerate(people)
    }
