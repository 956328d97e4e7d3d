"""Sets of cards as the bits of an integer, which is what makes playouts fast.

A single card is a set of one. Stronger cards have higher bits, so `cards & -cards` is the weakest
of a set, and of two sets with no card in common the greater holds the strongest card.
"""

from collections.abc import Iterable

from games.boink.trick import strength
from games.engine.cards import DECK, SUITS, Card

BIT = {card: 1 << index for index, card in enumerate(sorted(DECK, key=strength))}
CARD = {bit: card for card, bit in BIT.items()}


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def split(cards: int) -> list[int]:
    """The cards of a set, weakest first."""
    return [bit for bit in CARD if cards & bit]


ALL = mask(DECK)
EACH_SUIT = tuple(mask(card for card in DECK if card.suit == suit) for suit in SUITS)

# For each card: its suit, the higher cards of its suit, its rank, and all that outrank it.
SUIT = {bit: suit for suit in EACH_SUIT for bit in split(suit)}
ABOVE = {bit: SUIT[bit] & -2 * bit for bit in CARD}
RANK = {BIT[card]: mask(other for other in DECK if other.rank == card.rank) for card in DECK}
OUTRANKING = {bit: ALL & -bit & ~RANK[bit] for bit in CARD}
