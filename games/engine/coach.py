"""What the coach says of a seat's decisions, which it judges by what the seat knew at the time."""

from collections.abc import Iterable, Sequence
from math import floor
from random import Random
from typing import Protocol, Self

from msgspec import Struct

from games.engine.cards import Card
from games.engine.history import History
from games.engine.moves import EventT, Move, ViewT


class Reason(Struct, frozen=True, omit_defaults=True):
    """Something true of a position that speaks for a move or against it, as the seat knew it."""

    kind: str = ""  # One of the game's own, which says which facts are set. Empty if there is none.
    card: Card | None = None
    spot: int | None = None  # One of the seat's own.
    held: Card | None = None  # The card in that spot, if the seat had seen it.
    other_spot: int | None = None  # A second one of its own.
    other: Card | None = None
    rival: int | None = None
    rival_spot: int | None = None
    rival_card: Card | None = None  # If the seat had seen it.
    estimate: int | None = None  # The likely points of a hand or of an unseen card.
    rival_estimate: int | None = None  # Those of the best rival's hand.
    count: int | None = None


class Prose(Struct, frozen=True):
    """A remark's words, as release 0.1.0 stored them in place of facts."""

    title: str
    reason: str
    better: str


class Remark(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A mistake or a credit. It is stored, so renaming a field or a kind takes a migration."""

    round: int
    move: int  # The choice was open just before this one. Both count from 0.
    kind: str = ""  # One of the game's own, which gives its title.
    # What a mistake lost or a good move gained, on average over the deals that fitted.
    chance: float | None = None  # Of winning the match. An outdated review has none.
    cost: float = 0  # In points or tricks.
    played: Move | None = None  # `None` when the mistake was to do nothing.
    better: Move | None = None  # `None` when it was better to do nothing, and in a credit.
    card: Card | None = None  # The card on offer: the one drawn, or the top discard.
    reason: Reason = Reason()
    prose: Prose | None = None


class Verdict(Struct, frozen=True):
    """The coach's view of one decision. With neither remark, the decision was simply sound."""

    fault: Remark | None = None
    severity: float = 0  # How many times the fault halves the decision's mark.
    credit: Remark | None = None


class Assessment(Struct, frozen=True, kw_only=True):
    """The verdicts on one seat's play in one round, in the form that a review stores."""

    faults: list[Remark]
    credits: list[Remark]
    decisions: int
    marks: float  # The sum of the decisions' marks. A sound decision gets 1.

    @classmethod
    def of(cls, verdicts: Sequence[Verdict]) -> Self:
        faults = (each.fault for each in verdicts if each.fault)
        return cls(
            faults=sorted(faults, key=lambda fault: fault.move),
            credits=[each.credit for each in verdicts if each.credit],
            decisions=len(verdicts),
            marks=round(sum(0.5**each.severity for each in verdicts), 3),
        )


def accuracy(rounds: Sequence[Assessment]) -> int | None:
    """The average mark, from 0 to 100. Rounded down, so that 100 means no fault at all."""
    decisions = sum(each.decisions for each in rounds)
    return floor(100 * sum(each.marks for each in rounds) / decisions) if decisions else None


class Coach(Protocol[ViewT, EventT]):
    """What each game supplies so that its moves can be judged."""

    def is_play(self, move: Move) -> bool:
        """Whether this move is part of the play, as opposed to setting up for it."""

    def review(self, history: History[ViewT, EventT], seed: int) -> Iterable[Verdict]:
        """Give a verdict for each real choice."""

    def why(self, history: History[ViewT, EventT], move: Move) -> Reason:
        """What speaks for this move now."""


def random_for_move(seed: int, move: int) -> Random:
    """A generator for judging one move, independent of those for the round's other moves."""
    return Random(f"{seed}:{move}")
