"""A sound Boink player that counts cards and does no search."""

from random import Random

from games.boink.rules import BoinkEvent
from games.boink.trick import Trick, strength
from games.boink.view import View
from games.engine.cards import DECK, Card
from games.engine.moves import Move


class BoinkBot:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.played: set[Card] = set()

    def witness(self, event: BoinkEvent) -> None:
        self.played.add(event.trick.plays[-1].card)

    def choose(self, view: View, random: Random) -> Move | None:
        if view.turn != self.seat:
            return None
        out = [card for card in DECK if card not in self.played and card not in view.hand]
        if view.trick:
            return self._follow(view, view.trick, out)
        masters = [card for card in view.hand if not _beaten(card, out)]
        # Of the cards that nothing beats, lead the one that fewest can Boink.
        safest = min(masters, key=lambda c: sum(o.rank == c.rank for o in out), default=None)
        return self._play(safest or min(view.hand, key=strength))

    def _follow(self, view: View, trick: Trick, out: list[Card]) -> Move:
        played = {play.seat for play in trick.plays} | {self.seat}
        last = not any(size for seat, size in enumerate(view.hand_sizes) if seat not in played)
        plays = sorted(view.cards_for("play"), key=strength)
        raises = [card for card in plays if trick.is_raised_by(card)]
        if sure := [card for card in raises if last or not _beaten(card, out)]:
            return self._play(sure[0])
        boinks = view.cards_for("boink")
        # Tokens are worth nothing once the round ends, so spend the spare ones.
        spare = view.tokens[self.seat] >= len(view.hand)
        if boinks and (last or spare or not _beaten(trick.high.card, out)):
            return Move("boink", self.seat, card=min(boinks, key=strength))
        return self._play((raises or plays)[0])

    def _play(self, card: Card) -> Move:
        return Move("play", self.seat, card=card)


def _beaten(card: Card, out: list[Card]) -> bool:
    return any(other.suit == card.suit and strength(other) > strength(card) for other in out)
