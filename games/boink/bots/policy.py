"""The heuristic policy that `regular` follows, and that every seat follows in a playout.

`out` is the cards that are neither played nor in the hand, and `armed` says whether anyone still
to play has a token. A Boink is returned as its card, negated.
"""

from msgspec import Struct

from games.boink.bots.masks import ABOVE, EACH_SUIT, OUTRANKING, RANK, SUIT

# A token is spent when the threats to its Boink are no more than this many for each token per card
# in hand. So tokens are hoarded early, and none is left unspent at the end.
TOKEN_PRESSURE = 4


class Style(Struct, frozen=True):
    eager: bool  # Goes for every trick, as most people do, and overlooks the Boinks to come.
    nerve: float  # The further threats that it Boinks into.


CAREFUL = Style(eager=False, nerve=-1)
EAGER = Style(eager=True, nerve=0)


def lead(hand: int, out: int, armed: bool, style: Style) -> int:
    """A card that can be neither beaten nor Boinked, or else the lowest."""
    for suit in EACH_SUIT:
        if hand & suit > out & suit:
            master = 1 << (hand & suit).bit_length() - 1
            if style.eager or not (armed and out & RANK[master]):
                return master
    return hand & -hand


def follow(
    hand: int,
    out: int,
    high: int,
    standing: int,
    tokens: int,
    later: int,
    armed: bool,
    void_boink: bool,
    style: Style,
) -> int:
    """Take the trick if that is safe enough, with `later` seats to come. Otherwise play low."""
    raises, higher = hand & ABOVE[high], out & ABOVE[high]
    if raises and (style.eager or not later):
        return raises & -raises
    if raises > higher:
        masters = raises & -(1 << higher.bit_length())
        master = masters & -masters
        if not armed or (out & RANK[master]).bit_count() * later <= 1:
            return master
    suit = SUIT[high]
    plays = hand & suit
    if tokens:
        boinks = hand & RANK[standing or high]
        if standing and void_boink and not plays:
            boinks |= hand & OUTRANKING[standing]
        if boinks := boinks & ~suit:
            boink = boinks & -boinks
            twins = out & RANK[boink] & ~suit if armed and not style.eager else 0
            threats = later * (higher | twins).bit_count()
            if threats <= TOKEN_PRESSURE * tokens / hand.bit_count() + style.nerve:
                return -boink
    if later == 1 and 0 < raises & -raises < higher:
        return raises & -raises
    plays = plays or hand
    return plays & -plays
