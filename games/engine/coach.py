"""The coach: judges a seat's decisions, by what it knew at the time."""

from collections.abc import Iterable, Sequence
from math import floor
from random import Random
from typing import Protocol, Self

from msgspec import Struct

from games.engine.cards import Card
from games.engine.history import History
from games.engine.moves import EventT, Move, ViewT
from games.engine.search import Simulation, advantage, race

PLAYOUTS = 2400  # To find the best move.
CHECK_DEALS = 400  # To measure how much better it was.
CREDIT_DEALS = 150  # To measure what a good move gained.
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
    """The facts of a mistake or a merit. They are stored, so no field or kind is renamed."""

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
    rival_estimate: int | None = None  # Those of the best rival's hand.


class Verdict(Struct, frozen=True):
    """The coach's view of one decision. With neither remark, the decision was simply sound."""

    fault: Remark | None = None
    credit: Remark | None = None  # Its `cost` is what the plain alternative would have cost.


class Assessment(Struct, frozen=True, kw_only=True):
    """The verdicts on one seat's play in one round, in the form that a review stores."""

    faults: list[Remark]
    credits: list[Remark]
    decisions: int
    marks: float  # The sum of the decisions' marks. A sound decision gets 1.

    @classmethod
    def of(cls, verdicts: Sequence[Verdict], half_mark: float) -> Self:
        faults = [each.fault for each in verdicts if each.fault]
        kept = sum(0.5 ** (fault.cost / half_mark) for fault in faults)
        return cls(
            faults=faults,
            credits=[each.credit for each in verdicts if each.credit],
            decisions=len(verdicts),
            marks=round(len(verdicts) - len(faults) + kept, 3),
        )


def accuracy(rounds: Sequence[Assessment]) -> int | None:
    """The average mark, from 0 to 100. Rounded down, so that 100 means no fault at all."""
    decisions = sum(each.decisions for each in rounds)
    return floor(100 * sum(each.marks for each in rounds) / decisions) if decisions else None


class Coach(Protocol[ViewT, EventT]):
    """What each game supplies so that its moves can be judged."""

    HALF_MARK: float  # The cost that halves a decision's mark.

    def is_play(self, move: Move) -> bool:
        """Whether this move is part of the play, as opposed to setting up for it."""

    def review(self, history: History[ViewT, EventT], seed: int) -> Iterable[Verdict]:
        """Give a verdict for each real choice, in the order of play."""

    def why(self, history: History[ViewT, EventT], move: Move) -> Remark:
        """Explain why this move is good now. The move is the remark's `better`."""


def random_for_move(seed: int, move: int) -> Random:
    """A generator for judging one move, independent of those for the round's other moves."""
    return Random(f"{seed}:{move}")


def regret(
    played: Move, choices: Sequence[Move], simulation: Simulation, least: float
) -> tuple[Move, float] | None:
    """Find a move that beats the one played by at least `least`. Return it with its gain."""
    best = race(dict.fromkeys((played, *choices), 0), simulation, PLAYOUTS, tolerance=least / 4)
    if best == played:
        return None
    # The winner of a race has had good luck in it, so the cost is measured on fresh deals.
    cost = gain(best, played, simulation, least, CHECK_DEALS)
    return (best, cost) if cost else None


def gain(
    move: Move, other: Move, simulation: Simulation, least: float, deals: int = CREDIT_DEALS
) -> float:
    """The mean gain of one move over the other, or 0 if it is uncertain or below `least`."""
    outcomes = [simulation((move, other)) for _ in range(deals)]
    mean, error = advantage(*zip(*outcomes, strict=True))
    return mean if mean >= max(least, SURE * error) else 0
