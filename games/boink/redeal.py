"""Another deal of Boink in which one seat would have seen exactly the same."""

from random import Random

from games.boink.bots.masks import BIT
from games.boink.bots.notes import Notes
from games.boink.rules import BoinkEvent
from games.boink.view import View
from games.engine.cards import DECK, Card
from games.engine.history import History
from games.engine.redeal import Unknown, fill


def redeal(
    history: History[View, BoinkEvent], first: int, random: Random
) -> list[tuple[Card, ...]]:
    opening, notes = history.opening, Notes(history.opening, history.options)
    hands = [[Unknown() for _ in range(size)] for size in opening.hand_sizes]
    hands[history.seat] = list(map(Unknown, opening.hand))
    for seen in history.moves:
        notes.witness(seen.event)
        play = seen.event.trick.plays[-1]
        if play.seat != history.seat:
            played, *kept = (each for each in hands[play.seat] if each.card is None)
            played.card = play.card
            if seen.view.trick and seen.view.trick.shows_void(play):
                _rule_out(seen.view.trick.suit, kept)
    for seat, hand in enumerate(hands):
        odds = notes.odds(seat)
        for each in hand:
            each.odds = {card: odds[BIT[card]] for card in DECK}.__getitem__
    seats, size = len(hands), sum(opening.hand_sizes)
    return [fill([hands[(first + n) % seats][n // seats] for n in range(size)], DECK, random)]


def _rule_out(suit: str, hand: list[Unknown]) -> None:
    for each in hand:
        each.needs.append(lambda card: card.suit != suit)
