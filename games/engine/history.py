"""One round as one seat lived it, with nothing that it couldn't see."""

from typing import Generic

from msgspec import Struct

from games.engine.moves import EventT
from games.engine.options import Options
from games.engine.scores import Scores
from games.engine.type_variables import ViewT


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
