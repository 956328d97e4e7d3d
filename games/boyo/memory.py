"""What one seat has learned in a round: every face it saw, followed through the swaps."""

from games.boyo.state import BoyoEvent, Place
from games.engine.cards import Card


class Memory:
    def __init__(self) -> None:
        self.known: dict[Place, Card] = {}
        self._drawn: Card | None = None

    def witness(self, event: BoyoEvent) -> None:
        if event.peeked and event.seen:
            self.known[event.peeked] = event.seen
        were = [self.known.pop(place, None) for place in event.changed]
        now: list[Card | None] = []
        match event.move.do:
            case "draw":
                self._drawn = event.seen
            case "swap":
                now = [self._drawn]
            case "take":
                now = [event.taken]
            case "blind_swap":
                now = were[::-1]
            case "tap_rival" if event.discarded:
                now = [None, were[0]]
        for place, card in zip(event.changed, now, strict=False):
            if card:
                self.known[place] = card
