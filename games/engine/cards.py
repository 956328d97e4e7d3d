"""Playing cards, and how they are written."""

from msgspec import Struct

from games.engine.text import gettext_noop, sentence

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
RANK_WITH_ARTICLE = {
    "A": gettext_noop("an ace"),
    "2": gettext_noop("a 2"),
    "3": gettext_noop("a 3"),
    "4": gettext_noop("a 4"),
    "5": gettext_noop("a 5"),
    "6": gettext_noop("a 6"),
    "7": gettext_noop("a 7"),
    "8": gettext_noop("an 8"),
    "9": gettext_noop("a 9"),
    "10": gettext_noop("a 10"),
    "J": gettext_noop("a jack"),
    "Q": gettext_noop("a queen"),
    "K": gettext_noop("a king"),
    "JOKER": gettext_noop("a joker"),
}
# The two variation selectors trail a suit symbol that was typed on an emoji keyboard.
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


class Card(Struct, frozen=True, cache_hash=True, gc=False):
    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def is_red(self) -> bool:
        return self.suit in ("H", "D")


JOKER = Card("JOKER", "")
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)

_BY_CODE = {str(card): card for card in (*DECK, JOKER)}


def parse_card(text: object) -> Card:
    """Read a card such as `10S`, forgiving letter case, spaces and suit symbols."""
    code = "".join(text.split()).translate(_SYMBOLS).upper() if isinstance(text, str) else ""
    if code not in _BY_CODE:
        words = gettext_noop("%(value)s is not a card. Write one like 10S, QH or JOKER.")
        raise ValueError(sentence(words, value=f"{text!r:.30}"))
    return _BY_CODE[code]


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(parse_card(code) for code in text.split())
