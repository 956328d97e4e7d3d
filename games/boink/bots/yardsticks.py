"""A simple baseline player. Changing it would invalidate the published arena results."""

from random import Random

from games.boink.bots.masks import ABOVE, ALL, BIT, mask
from games.boink.rules import BoinkEvent
from games.boink.trick import Trick, strength
from games.boink.view import View
from games.engine.bots import Bot
from games.engine.moves import Move


class Plain(Bot[View, BoinkEvent]):
    def __init__(self, opening: View) -> None:
        self.seat = opening.seat
        self._unplayed = ALL

    def witness(self, event: BoinkEvent) -> None:
        self._unplayed &= ~BIT[event.trick.plays[-1].card]

    def choose(self, view: View, random: Random) -> Move | None:
        if view.turn is None or view.turn != self.seat:
            return None
        out = self._unplayed & ~mask(view.hand)
        plays = sorted(view.cards_for("play"), key=strength)
        if view.trick is None:
            masters = [card for card in plays if not self._unplayed & ABOVE[BIT[card]]]
            return Move("play", self.seat, card=(masters or plays)[0])
        raises = [card for card in plays if view.trick.is_raised_by(card)]
        boinks = sorted(view.cards_for("boink"), key=strength)
        safe = _is_last(view, view.trick) or not out & ABOVE[BIT[view.trick.high.card]]
        if boinks and safe and not raises:
            return Move("boink", self.seat, card=boinks[0])
        return Move("play", self.seat, card=(raises or plays)[0])


def _is_last(view: View, trick: Trick) -> bool:
    done = {view.seat, *(play.seat for play in trick.plays)}
    return all(seat in done for seat, size in enumerate(view.hand_sizes) if size)


YARDSTICKS = {"plain": Plain}
