"""Dealing again the cards that a seat has not seen, so that it can play on from a position.

A game's own part gets only that seat's `History`. So the new deal can't depend on a card that was
hidden in the old one, and gives none away.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import log
from random import Random

from games.engine.cards import Card


@dataclass(eq=False)
class Unknown:
    """One card of a shuffle, and what a seat has learned about it."""

    card: Card | None = None
    needs: list[Callable[[Card], bool]] = field(default_factory=list)  # Set by the rules.
    odds: Callable[[Card], float] = lambda _: 1  # How well each card would fit the play.


def fill(places: Sequence[Unknown], cards: Iterable[Card], random: Random) -> tuple[Card, ...]:
    """A card for each place: the one that was seen there, or else any that fits."""
    left = list((Counter(cards) - Counter(each.card for each in places if each.card)).elements())
    unseen = [each for each in places if each.card is None]
    random.shuffle(unseen)

    def candidates(place: Unknown) -> list[int]:
        """The cards that fit, in a random order that is weighted by their odds."""
        fits = (n for n, card in enumerate(left) if all(need(card) for need in place.needs))
        return sorted(
            fits, key=lambda n: -log(1 - random.random()) / max(place.odds(left[n]), 1e-9)
        )

    options = {place: candidates(place) for place in unseen}
    holders: dict[int, Unknown] = {}

    def assign(place: Unknown, tried: set[int]) -> bool:
        """Give the place a card, reassigning others if need be (an augmenting path)."""
        for n in sorted(options[place], key=holders.__contains__):
            if n not in tried:
                tried.add(n)
                if n not in holders or assign(holders[n], tried):
                    holders[n] = place
                    return True
        return False

    for place in unseen:
        assign(place, set())  # It can't fail, since the real deal fits.
    given = {place: left[n] for n, place in holders.items()}
    return tuple(each.card or given[each] for each in places)
