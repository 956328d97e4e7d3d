"""What a seat knows of a match: the earlier rounds' scores, and the moves of this round."""

from typing import Generic

from msgspec import Struct

from games.engine.moves import EventT, ViewT
from games.engine.options import Options

Scores = tuple[tuple[int, ...], ...]  # One row for each round finished.


def totals_of(scores: Scores, seats: int) -> tuple[int, ...]:
    return tuple(map(sum, zip((0,) * seats, *scores, strict=True)))


class SeenMove(Struct, Generic[ViewT, EventT], frozen=True):
    """One move, as a seat saw it."""

    view: ViewT  # Just before the move.
    event: EventT
    auto: bool  # A timer or a stand-in made it.


class History(Struct, Generic[ViewT, EventT], frozen=True):
    options: Options
    seat: int
    round: int
    moves: list[SeenMove[ViewT, EventT]]
    closing: ViewT  # After the last move.
    scores: Scores = ()  # Of the rounds before it.

    @property
    def opening(self) -> ViewT:
        return self.moves[0].view if self.moves else self.closing
