"""Cards as they are spoken, for use as named values in a sentence."""

from django.utils.translation import pgettext_lazy

from games.engine.cards import Card

# Each rank alone and with each article, written out because an article depends on its noun.
_RANKS = {
    "A": (
        pgettext_lazy("card rank", "ace"),
        pgettext_lazy("card rank", "the ace"),
        pgettext_lazy("card rank", "an ace"),
    ),
    "2": (
        pgettext_lazy("card rank", "2"),
        pgettext_lazy("card rank", "the 2"),
        pgettext_lazy("card rank", "a 2"),
    ),
    "3": (
        pgettext_lazy("card rank", "3"),
        pgettext_lazy("card rank", "the 3"),
        pgettext_lazy("card rank", "a 3"),
    ),
    "4": (
        pgettext_lazy("card rank", "4"),
        pgettext_lazy("card rank", "the 4"),
        pgettext_lazy("card rank", "a 4"),
    ),
    "5": (
        pgettext_lazy("card rank", "5"),
        pgettext_lazy("card rank", "the 5"),
        pgettext_lazy("card rank", "a 5"),
    ),
    "6": (
        pgettext_lazy("card rank", "6"),
        pgettext_lazy("card rank", "the 6"),
        pgettext_lazy("card rank", "a 6"),
    ),
    "7": (
        pgettext_lazy("card rank", "7"),
        pgettext_lazy("card rank", "the 7"),
        pgettext_lazy("card rank", "a 7"),
    ),
    "8": (
        pgettext_lazy("card rank", "8"),
        pgettext_lazy("card rank", "the 8"),
        pgettext_lazy("card rank", "an 8"),
    ),
    "9": (
        pgettext_lazy("card rank", "9"),
        pgettext_lazy("card rank", "the 9"),
        pgettext_lazy("card rank", "a 9"),
    ),
    "10": (
        pgettext_lazy("card rank", "10"),
        pgettext_lazy("card rank", "the 10"),
        pgettext_lazy("card rank", "a 10"),
    ),
    "J": (
        pgettext_lazy("card rank", "jack"),
        pgettext_lazy("card rank", "the jack"),
        pgettext_lazy("card rank", "a jack"),
    ),
    "Q": (
        pgettext_lazy("card rank", "queen"),
        pgettext_lazy("card rank", "the queen"),
        pgettext_lazy("card rank", "a queen"),
    ),
    "K": (
        pgettext_lazy("card rank", "king"),
        pgettext_lazy("card rank", "the king"),
        pgettext_lazy("card rank", "a king"),
    ),
    "JOKER": (
        pgettext_lazy("card rank", "joker"),
        pgettext_lazy("card rank", "the joker"),
        pgettext_lazy("card rank", "a joker"),
    ),
}
_SUITS = {
    "S": pgettext_lazy("card", "%(rank)s of spades"),
    "H": pgettext_lazy("card", "%(rank)s of hearts"),
    "D": pgettext_lazy("card", "%(rank)s of diamonds"),
    "C": pgettext_lazy("card", "%(rank)s of clubs"),
}


def rank(card: Card) -> str:
    """As in "queen"."""
    return str(_RANKS[card.rank][0])


def the_rank(card: Card) -> str:
    """As in "the queen"."""
    return str(_RANKS[card.rank][1])


def a_rank(card: Card) -> str:
    """As in "a queen" or "an 8"."""
    return str(_RANKS[card.rank][2])


def name(card: Card) -> str:
    """As in "queen of hearts" or "joker"."""
    return _of_suit(card, rank(card))


def the_name(card: Card) -> str:
    """As in "the queen of hearts" or "the joker"."""
    return _of_suit(card, the_rank(card))


def _of_suit(card: Card, rank_words: str) -> str:
    return _SUITS[card.suit] % {"rank": rank_words} if card.suit else rank_words
