"""The coach: finds the decisions that cost a seat most, judged by what it knew at the time."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol, TypeVar

from msgspec import Struct

from games.engine.cards import Card
from games.engine.history import History
from games.engine.moves import EventT, Move
from games.engine.search import Simulation, advantage, race
from games.engine.type_variables import ViewT

PLAYOUTS = 2400  # To find the best move.
CHECK_DEALS = 400  # To measure how much better it was.
SURE = 3  # Standard errors by which it must be better.


class BaseRemark(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where a mistake was made, and what it cost."""

    round: int
    move: int  # The better move was open just before this one. Both count from 0.
    cost: float  # On average, over the deals that fitted what the seat had seen.

    @property
    def position(self) -> int:
        """The move's number in a replay, where 0 is the deal."""
        return self.move + 1


class Remark(BaseRemark, frozen=True, kw_only=True):
    """The facts of a mistake. They are stored, so fields and kinds keep their names and meaning."""

    kind: str  # One of the game's own kinds, which says which of the facts below are set.
    played: Move | None = None  # `None` when the mistake was to do nothing.
    better: Move | None = None  # `None` when it was better to do nothing.
    card: Card | None = None  # The card on offer: the one drawn, or the top discard.
    spot: int | None = None  # The seat's own spot in question.
    held: Card | None = None  # The card in that spot, if the seat had seen it.
    rival: int | None = None
    rival_spot: int | None = None
    rival_card: Card | None = None  # If the seat had seen it.
    estimate: int | None = None  # The likely points of a hand or of an unseen card.


RemarkT = TypeVar("RemarkT", bound=BaseRemark)


class Coach(Protocol[ViewT, EventT]):
    """A game's own judgement."""

    def is_play(self, move: Move) -> bool:
        """Whether this move is part of the play, and not of getting ready for it."""

    def review(self, history: History[ViewT, EventT], seed: int) -> Iterable[Remark]: ...


def costliest(remarks: Iterable[RemarkT], most: int = 5) -> list[RemarkT]:
    """The few that matter, dearest first."""
    return sorted(remarks, key=lambda remark: -remark.cost)[:most]


def dice_for(seed: int, move: int) -> Random:
    """Randomness for judging one move, which no other move of the round can disturb."""
    return Random(f"{seed}:{move}")


def regret(
    played: Move, choices: Sequence[Move], simulation: Simulation, least: float
) -> tuple[Move, float] | None:
    """A move that was surely better than the one played, by `least` or more, and by how much."""
    best = race(dict.fromkeys((played, *choices), 0), simulation, PLAYOUTS, tolerance=least / 4)
    if best == played:
        return None
    # The winner of a race has had good luck in it, so the cost is measured on fresh deals.
    outcomes = [simulation((best, played)) for _ in range(CHECK_DEALS)]
    cost, error = advantage(*zip(*outcomes, strict=True))
    return (best, cost) if cost >= max(least, SURE * error) else None
