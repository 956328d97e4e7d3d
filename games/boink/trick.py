"""One trick: its cards, the high card, and the Boink that stands."""

from msgspec import Struct
from msgspec.structs import replace

from games.engine.cards import RANKS, Card

_STRENGTH = {rank: strength for strength, rank in enumerate((*RANKS[1:], "A"), start=2)}


def strength(card: Card) -> int:
    return _STRENGTH[card.rank]


class Play(Struct, frozen=True, gc=False):
    seat: int
    card: Card
    boink: bool = False


class Trick(Struct, frozen=True, gc=False):
    plays: tuple[Play, ...]
    high: Play  # The highest card of the suit led.
    standing: Play | None = None

    @property
    def suit(self) -> str:
        return self.high.card.suit

    @property
    def winning(self) -> Play:
        return self.standing or self.high

    def is_raised_by(self, card: Card) -> bool:
        return card.suit == self.suit and strength(card) > strength(self.high.card)

    def shows_void(self, play: Play) -> bool:
        """Whether making this play next proves that its player has none of the suit led."""
        # Only a Boink of the same rank may leave that suit while the hand could follow it.
        matches = play.boink and play.card.rank == self.winning.card.rank
        return play.card.suit != self.suit and not matches

    def add(self, play: Play) -> "Trick":
        plays = (*self.plays, play)
        if play.boink:
            return replace(self, plays=plays, standing=play)
        # The rulebook lets the suit led win "regardless" of Boinks. Its examples show that this
        # means a higher card, played after the Boink.
        if self.is_raised_by(play.card):
            return Trick(plays, high=play)
        return replace(self, plays=plays)
