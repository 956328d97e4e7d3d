"""What a Boink player keeps in mind: the cards that are gone, and what each play gave away."""

from games.boink.bots.masks import ABOVE, ALL, BIT, CARD, RANK, SUIT, split
from games.boink.bots.position import Position
from games.boink.rules import BoinkEvent
from games.boink.trick import Trick
from games.boink.view import View
from games.engine.options import Options

# What a clue does to the odds that a seat holds a card. None is 0, so that some deal always fits.
RULED_OUT = 1e-6
UNLIKELY = 0.15
DOUBTFUL = 0.35

STYLE_CLUE = 4  # What one telling play does to the odds that a seat is eager.
EASY_TO_BEAT = 5  # With this many higher cards unplayed, a seat that stays under chose to.


class Notes:
    def __init__(self, opening: View, options: Options) -> None:
        self.void_boink = bool(options["void_boink"])
        self.unplayed = ALL
        self._tokens = list(opening.tokens)
        self._odds = [dict.fromkeys(CARD, 1.0) for _ in opening.tokens]
        self._eager_odds = [1.0 for _ in opening.tokens]
        self._ducked = [0 for _ in opening.tokens]  # Cards that would have put it ahead.

    def witness(self, event: BoinkEvent, *, remembered: bool = True) -> None:
        play = event.trick.plays[-1]
        self._tokens[play.seat] += event.paid - play.boink
        if event.overtaken is not None:
            self._tokens[event.overtaken] -= event.paid
        if not remembered:
            return
        card = BIT[play.card]
        self.unplayed &= ~card
        if card & self._ducked[play.seat]:
            self._eager_odds[play.seat] /= STYLE_CLUE**2
        if len(event.trick.plays) == 1:
            self._read_lead(play.seat, card)
        else:
            self._read_follow(event, play.seat, card)

    def position(self, view: View) -> Position:
        return Position.of(view, self.unplayed, self.void_boink)

    def eagerness(self, seat: int) -> float:
        """The chance that this seat is one to go for every trick."""
        return self._eager_odds[seat] / (1 + self._eager_odds[seat])

    def odds(self, seat: int) -> dict[int, float]:
        """For each card, how well it would fit this seat's play so far."""
        doubt = 1 - (1 - UNLIKELY) * self.eagerness(seat)
        ducked = self._ducked[seat]
        return {
            card: odds * (doubt if card & ducked else 1) for card, odds in self._odds[seat].items()
        }

    def _read_lead(self, seat: int, card: int) -> None:
        if self.unplayed & ABOVE[card]:
            self._doubt(seat, card - 1 & ~RANK[card], DOUBTFUL)
        elif self.unplayed & RANK[card] and sum(self._tokens) > self._tokens[seat]:
            self._eager_odds[seat] *= STYLE_CLUE

    def _read_follow(self, event: BoinkEvent, seat: int, card: int) -> None:
        *earlier, play = event.trick.plays
        before = Trick((earlier[0],), earlier[0])
        for other in earlier[1:]:
            before = before.add(other)
        high, target = BIT[before.high.card], BIT[before.winning.card]
        suit, early = SUIT[high], len(self._tokens) - len(event.trick.plays) > 1

        if card & ABOVE[high]:
            self._doubt(seat, ABOVE[high] & card - 1, DOUBTFUL)
            if early and self.unplayed & ABOVE[card]:
                self._eager_odds[seat] *= STYLE_CLUE
            return
        if event.finished:
            self._doubt(seat, ABOVE[high], UNLIKELY)
            if self._tokens[seat] and not play.boink:
                self._doubt(seat, RANK[target] & ~suit, DOUBTFUL)
        else:
            self._ducked[seat] |= ABOVE[high]
            if (self.unplayed & ABOVE[high]).bit_count() >= EASY_TO_BEAT and card & suit:
                self._eager_odds[seat] /= STYLE_CLUE
        if not play.boink:
            self._doubt(seat, card - 1 & (suit if card & suit else ~RANK[card]), UNLIKELY)
        if before.shows_void(play):
            self._doubt(seat, suit, RULED_OUT)

    def _doubt(self, seat: int, cards: int, factor: float) -> None:
        for card in split(cards):
            self._odds[seat][card] *= factor
