"""Another deal of BOYO in which one seat would have seen exactly the same."""

from random import Random

from games.boyo.bots.grades import GRADE
from games.boyo.bots.notes import Notes
from games.boyo.rule_set import POWERS
from games.boyo.rules import HAND_SIZE
from games.boyo.state import BoyoEvent, Place, tapped_place
from games.boyo.view import View
from games.engine.cards import Card
from games.engine.history import History
from games.engine.redeal import Unknown, fill


def redeal(history: History[View, BoyoEvent], first: int, random: Random) -> list[tuple[Card, ...]]:
    trail, notes = _Trail(history.opening, first), Notes(history.opening)
    for seen in history.moves:
        trail.follow(seen.event)
        notes.witness(seen.event)
    for place, held in trail.table.items():
        odds = notes.odds(place)
        held.odds = {card: odds[GRADE[card]] for card in history.opening.rules.pack}.__getitem__
    return [fill(drawn, cards, random) for cards, drawn in trail.shuffles]


class _Trail:
    """Follows each card from the deck to where it lies, and notes what shows of it on the way."""

    def __init__(self, opening: View, first: int) -> None:
        self._rules, seats = opening.rules, len(opening.spots)
        # Each shuffle's cards, and those drawn from it so far.
        self.shuffles: list[tuple[tuple[Card, ...], list[Unknown]]] = [(self._rules.pack, [])]
        self.table: dict[Place, Unknown] = {
            ((first + n) % seats, n // seats): self._pull() for n in range(seats * HAND_SIZE)
        }
        self._pull().card = opening.discard
        self._pile = [opening.discard]
        self._drawn = Unknown()

    def follow(self, event: BoyoEvent) -> None:
        if event.reshuffled:
            self.shuffles.append((tuple(self._pile[:-1]), []))
            del self._pile[:-1]
        if event.move.do in POWERS:
            self._drawn.needs.append(lambda card: event.move.do in self._rules.powers_of(card))
        if event.peeked and event.seen:
            self.table[event.peeked].card = event.seen
        if event.is_wrong_tap:
            self._wrong_tap(event)
        elif thrown := self._move_cards(event):
            assert event.discarded
            thrown.card = event.discarded
            self._pile.append(event.discarded)

    def _pull(self) -> Unknown:
        self.shuffles[-1][1].append(card := Unknown())
        return card

    def _wrong_tap(self, event: BoyoEvent) -> None:
        rank = self._pile[-1].rank
        self.table[tapped_place(event.move)].needs.append(lambda card: card.rank != rank)
        for gap in event.changed:
            self.table[gap] = self._pull()

    def _move_cards(self, event: BoyoEvent) -> Unknown | None:
        """Gives the one that went to the discard pile, if any."""
        table, thrown = self.table, None
        match event.move.do, event.changed:
            case "draw", _:
                self._drawn = self._pull()
                self._drawn.card = event.seen
            case "discard", _:
                thrown = self._drawn
            case "swap", [place]:
                thrown, table[place] = table[place], self._drawn
            case "take", [place]:
                thrown, table[place] = table[place], Unknown(self._pile.pop())
            case "blind_swap", [mine, theirs]:
                table[mine], table[theirs] = table[theirs], table[mine]
            case "tap", [place]:
                thrown = table.pop(place)
            case "tap_rival", [mine, theirs]:
                thrown, table[theirs] = table[theirs], table.pop(mine)
        return thrown
