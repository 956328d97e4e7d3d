"""One round of a record as one seat lived it, with nothing that it couldn't see."""

from collections.abc import Mapping
from typing import Any, Generic

from msgspec import Struct

from games.engine.game import AnyGame, ViewT
from games.engine.moves import EventT
from games.engine.options import Options
from games.engine.record import BadRecord, Record, steps


class SeenMove(Struct, Generic[ViewT, EventT], frozen=True):
    """One move, as a seat saw it."""

    view: ViewT  # Just before the move.
    event: EventT
    auto: bool  # A timer or a stand-in made it.


class History(Struct, Generic[ViewT, EventT], frozen=True):
    game: AnyGame
    options: Options
    seat: int
    round: int
    moves: list[SeenMove[ViewT, EventT]]
    closing: ViewT  # After the last move.

    @property
    def opening(self) -> ViewT:
        return self.moves[0].view if self.moves else self.closing


def history_of(
    record: Record, games: Mapping[str, AnyGame], seat: int, round_index: int
) -> History[Any, Any]:
    """Raises `BadRecord` if the record is unsound up to that round's end, or lacks the seat."""
    played = []
    for match, step in steps(record, games):
        if len(match.shuffles) == round_index + 1:
            played.append((match, step))
        elif played:
            break
    if not played:
        raise BadRecord(f"This record has no round {round_index + 1}.")
    dealt = played[0][0]
    if not 0 <= seat < dealt.seats:
        raise BadRecord(f'"seat" must be a seat from 0 to {dealt.seats - 1}.')

    views = [dealt.game.view(match.state, seat) for match, _ in played]
    events = [step.witnessed(seat) for _, step in played if step]
    autos = [move.get("auto") is True for move in record.rounds[round_index].moves]
    moves = list(map(SeenMove, views, events, autos))
    return History(dealt.game, dealt.options, seat, round_index, moves, views[-1])
