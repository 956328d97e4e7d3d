"""Cards as they are drawn, and as they are spoken for use as named values in a sentence."""

from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

from games import language
from games.engine.cards import RANK_WITH_ARTICLE, Card, parse_card
from games.engine.text import gettext_noop
from games.language import gettext as _
from games.screens.regions import render

# Written out, because an article depends on its noun.
_RANKS = {
    "A": (gettext_noop("ace"), gettext_noop("the ace")),
    "2": (gettext_noop("2"), gettext_noop("the 2")),
    "3": (gettext_noop("3"), gettext_noop("the 3")),
    "4": (gettext_noop("4"), gettext_noop("the 4")),
    "5": (gettext_noop("5"), gettext_noop("the 5")),
    "6": (gettext_noop("6"), gettext_noop("the 6")),
    "7": (gettext_noop("7"), gettext_noop("the 7")),
    "8": (gettext_noop("8"), gettext_noop("the 8")),
    "9": (gettext_noop("9"), gettext_noop("the 9")),
    "10": (gettext_noop("10"), gettext_noop("the 10")),
    "J": (gettext_noop("jack"), gettext_noop("the jack")),
    "Q": (gettext_noop("queen"), gettext_noop("the queen")),
    "K": (gettext_noop("king"), gettext_noop("the king")),
    "JOKER": (gettext_noop("joker"), gettext_noop("the joker")),
}
_LETTERS = {
    "A": pgettext_lazy("letter on a card", "A"),
    "J": pgettext_lazy("letter on a card", "J"),
    "Q": pgettext_lazy("letter on a card", "Q"),
    "K": pgettext_lazy("letter on a card", "K"),
}
_SUITS = {
    "S": gettext_noop("%(rank)s of spades"),
    "H": gettext_noop("%(rank)s of hearts"),
    "D": gettext_noop("%(rank)s of diamonds"),
    "C": gettext_noop("%(rank)s of clubs"),
}


def rank(card: Card) -> str:
    """As in "queen"."""
    return _(_RANKS[card.rank][0])


def the_rank(card: Card) -> str:
    """As in "the queen"."""
    return _(_RANKS[card.rank][1])


def a_rank(card: Card) -> str:
    """As in "a queen" or "an 8"."""
    return _(RANK_WITH_ARTICLE[card.rank])


@language.cached_by_language(None)
def name(card: Card) -> str:
    """As in "queen of hearts" or "joker"."""
    return _of_suit(card, rank(card))


@language.cached_by_language(None)
def the_name(card: Card) -> str:
    """As in "the queen of hearts" or "the joker"."""
    return _of_suit(card, the_rank(card))


def _of_suit(card: Card, rank_words: str) -> str:
    return _(_SUITS[card.suit]) % {"rank": rank_words} if card.suit else rank_words


def draw(
    card: Card | str | None = None, points: int | None = None, powers: tuple[str, ...] = ()
) -> SafeString:
    """The face of a card or of a code such as "9S", or with neither a back."""
    return _drawn(card, points, powers)


@language.cached_by_language(None)  # There are few, and the regions' cache would crowd them out.
def _drawn(card: Card | str | None, points: int | None, powers: tuple[str, ...]) -> SafeString:
    face = parse_card(card) if isinstance(card, str) else card
    letter = language.translate(_LETTERS.get(face.rank, face.rank)) if face and face.suit else ""
    return render("screens/card.html", face=face, letter=letter, points=points, powers=powers)
