"""The coach: finds the decisions that cost a seat most, judged by what it knew at the time."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Protocol

from msgspec import Struct

from games.engine.board import Names
from games.engine.game import AnyGame, ViewT
from games.engine.history import History, history_of
from games.engine.moves import EventT, Move
from games.engine.record import Record
from games.engine.search import Trial, advantage, race

PLAYOUTS = 2400  # To find the best move.
CHECK_DEALS = 400  # To measure how much better it was.
SURE = 3  # Standard errors by which it must be better.


class Remark(Struct, frozen=True, kw_only=True):
    round: int
    move: int  # The better move was open just before this one. Both count from 0.
    title: str
    cost: float  # On average, over the deals that fitted what the seat had seen.
    unit: str
    better: str
    reason: str


class Coach(Protocol[ViewT, EventT]):
    """A game's own judgement, and its words for a move."""

    def describe(self, move: Move, names: Names) -> str:
        """A move as advice: "Swap it into spot 2"."""

    def review(self, history: History[ViewT, EventT], seed: int) -> Iterable[Remark]: ...


def review_round(
    record: Record, games: Mapping[str, AnyGame], seat: int, round_index: int, seed: int = 0
) -> list[Remark]:
    """Every remark on one seat's play in one round, in the order of play."""
    history = history_of(record, games, seat, round_index)
    return sorted(history.game.coach.review(history, seed), key=lambda remark: remark.move)


def costliest(remarks: Iterable[Remark], most: int = 5) -> list[Remark]:
    """The few that matter, dearest first."""
    return sorted(remarks, key=lambda remark: -remark.cost)[:most]


def dice_for(seed: int, move: int) -> Random:
    """Randomness for judging one move, which no other move of the round can disturb."""
    return Random(f"{seed}:{move}")


def regret(
    played: Move, choices: Sequence[Move], trial: Trial, least: float
) -> tuple[Move, float] | None:
    """A move that was surely better than the one played, by `least` or more, and by how much."""
    best = race(dict.fromkeys((played, *choices), 0), trial, PLAYOUTS, tolerance=least / 4)
    if best == played:
        return None
    # The winner of a race has had good luck in it, so the cost is measured on fresh deals.
    outcomes = [trial((best, played)) for _ in range(CHECK_DEALS)]
    cost, error = advantage(*zip(*outcomes, strict=True))
    return (best, cost) if cost >= max(least, SURE * error) else None
