"""Playing cards, and how they are written and spoken."""

from msgspec import Struct

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
SUIT_NAMES = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}

_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", "JOKER": "joker"}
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

    @property
    def rank_name(self) -> str:
        return _RANK_NAMES.get(self.rank, self.rank)

    @property
    def a_rank(self) -> str:
        """The rank with its article: "a jack", "an 8"."""
        return f"{'an' if self.rank in ('A', '8') else 'a'} {self.rank_name}"

    @property
    def name(self) -> str:
        """The card as it is spoken: "queen of hearts"."""
        return f"{self.rank_name} of {SUIT_NAMES[self.suit]}s" if self.suit else self.rank_name


JOKER = Card("JOKER", "")
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)

_BY_CODE = {str(card): card for card in (*DECK, JOKER)}


def parse_card(text: object) -> Card:
    """Read a card such as `10S`, forgiving letter case, spaces and suit symbols."""
    code = "".join(text.split()).translate(_SYMBOLS).upper() if isinstance(text, str) else ""
    if code not in _BY_CODE:
        raise ValueError(f"{text!r:.30} is not a card. Write one like 10S, QH or JOKER.")
    return _BY_CODE[code]


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(parse_card(code) for code in text.split())
