"""The order of the cards, which follows from a round's seed alone.

This is part of the public record format (docs/records.md), so it can never change.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Self

from msgspec import Struct

from games.engine.cards import Card, parse_card
from games.engine.text import gettext_noop, sentence


class ImpossibleStack(ValueError):
    """The pack does not hold the cards that were to go on top."""


class Shuffle(Struct, frozen=True, dict=True):
    seed: str
    stack: tuple[Card, ...] = ()
    restacks: tuple[tuple[Card, ...], ...] = ()  # A stack for each reshuffle, from the first.

    @classmethod
    def written(cls, seed: str, stack: Iterable[str], restacks: Iterable[Iterable[str]]) -> Self:
        """Build a shuffle from stacks that are written as card codes."""
        first, *later = (tuple(map(parse_card, codes)) for codes in (stack, *restacks))
        return cls(seed, first, tuple(later))

    @property
    def codes(self) -> list[list[str]]:
        """The stack and then each restack, as card codes."""
        return [list(map(str, cards)) for cards in (self.stack, *self.restacks)]

    @classmethod
    def of_round(cls, match_seed: str, index: int) -> "Shuffle":
        """Derive a round's seed by hashing, so that it reveals nothing of another round's."""
        return cls(sha256(f"{match_seed}:round:{index}".encode()).hexdigest())

    def __repr__(self) -> str:
        # A live seed gives away every card, so keep it out of tracebacks and logs.
        return f"<Shuffle {self.commitment[:8]}>"

    @cached_property
    def commitment(self) -> str:
        """What players are shown at the deal, to check against the seed afterwards."""
        return sha256(self.seed.encode()).hexdigest()

    def order(self, cards: Sequence[Card], number: int) -> tuple[Card, ...]:
        """The round's shuffle `number` of these cards, top card first."""

        def key(index: int) -> bytes:
            return sha256(f"{self.seed}:{number}:{index}".encode()).digest()

        return tuple(cards[index] for index in sorted(range(len(cards)), key=key))

    def deck(self, cards: Sequence[Card], number: int = 0) -> tuple[Card, ...]:
        """The deck to draw from: shuffle `number` of these cards, with its stack put on top."""
        stacks = (self.stack, *self.restacks)
        stack = stacks[number] if number < len(stacks) else ()
        rest = list(self.order(cards, number))
        for card in stack:
            if card not in rest:
                words = gettext_noop("The stack asks for more of %(card)s than the pack holds.")
                raise ImpossibleStack(sentence(words, card=str(card)))
            rest.remove(card)
        return (*stack, *rest)
