"""The rules in force at one table. Each default is the rulebook's game."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from games.engine.cards import DECK, JOKER, Card
from games.engine.options import Options

POWERS = ("peek_own", "peek_rival", "blind_swap")
LOST_CALL_POINTS = 10

_RED_KING = "red K"  # It counts apart from the black king, whose rank it shares.
_POINTS = {
    "boyo": {_RED_KING: -2, "JOKER": -1, "A": 1, "J": 10, "Q": 10, "K": 10},
    "cambio": {_RED_KING: -1, "JOKER": 0, "A": 1, "J": 10, "Q": 10, "K": 10},
    "high": {_RED_KING: 0, "JOKER": 0, "A": 1, "J": 11, "Q": 12, "K": 13},
}
_POWERS: dict[str, dict[str, tuple[str, ...]]] = {
    "boyo": {"7": ("peek_own",), "9": ("peek_rival",), "10": ("blind_swap",), "K": POWERS},
    "cambio": {
        **dict.fromkeys(("7", "8"), ("peek_own",)),
        **dict.fromkeys(("9", "10"), ("peek_rival",)),
        **dict.fromkeys(("J", "Q"), ("blind_swap",)),
        "K": ("peek_rival", "blind_swap"),
    },
}


class RuleSet(Struct, frozen=True, kw_only=True, cache_hash=True, gc=False):
    decks: int = 1
    values: str = "boyo"
    jokers: bool = True
    powers: str = "boyo"
    keep_power_card: bool = True
    taps: str = "all"
    tap_rivals: bool = False
    lock_caller: bool = False
    call_stakes: bool = False
    limit: int = 0

    @classmethod
    def of(cls, options: Options) -> Self:
        given = {key: options[key] for key in cls.__struct_fields__ if key in options}
        return cls(**given)  # type: ignore[arg-type]  # Each was checked against its choices.

    @property
    def pack(self) -> tuple[Card, ...]:
        return ((*DECK, JOKER, JOKER) if self.jokers else DECK) * self.decks

    def points(self, card: Card) -> int:
        points = _POINTS[self.values].get(_kind(card))
        return int(card.rank) if points is None else points

    def powers_of(self, card: Card) -> tuple[str, ...]:
        return _POWERS[self.powers].get(_kind(card), ())

    def locked(self, caller: int | None) -> int | None:
        """The seat whose cards nobody may touch."""
        return caller if self.lock_caller else None

    def scores(self, hands: Sequence[int], caller: int | None) -> tuple[int, ...]:
        """What each seat scores for a round, from the points in each hand."""
        scores = list(hands)
        if self.call_stakes and caller is not None:
            hand = hands[caller]
            scores[caller] = min(hand, 0) if hand == min(hands) else hand + LOST_CALL_POINTS
        return tuple(scores)

    def ends_match(self, totals: Sequence[int]) -> bool:
        return 0 < self.limit <= max(totals)


RULEBOOK = RuleSet()


def _kind(card: Card) -> str:
    return _RED_KING if card.rank == "K" and card.is_red else card.rank
