"""What each card is worth in BOYO, and what it lets you do."""

from games.engine.cards import DECK, JOKER, Card

PACK = (*DECK, JOKER, JOKER)
POWERS = ("peek_own", "peek_rival", "blind_swap")

_POINTS = {"JOKER": -1, "A": 1, "J": 10, "Q": 10, "K": 10}
_POWER_OF_RANK = {"7": ("peek_own",), "9": ("peek_rival",), "10": ("blind_swap",)}


def points(card: Card) -> int:
    if card.rank == "K" and card.is_red:
        return -2
    return _POINTS.get(card.rank) or int(card.rank)


def powers(card: Card) -> tuple[str, ...]:
    if card.rank == "K" and not card.is_red:
        return POWERS
    return _POWER_OF_RANK.get(card.rank, ())
