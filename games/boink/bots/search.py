"""Boink's part of the search: the moves worth trying, and the deals to try them in."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from games.boink.bots.masks import split
from games.boink.bots.notes import Notes
from games.boink.bots.policy import CAREFUL, EAGER
from games.boink.view import View
from games.engine.moves import Move
from games.engine.search import ScoreT

SETTLING_PASSES = 30


def legal_moves(view: View) -> list[Move]:
    verbs = ("play", "boink")
    return [Move(do, view.seat, card=card) for do in verbs for card in view.cards_for(do)]


def simulation(
    notes: Notes, view: View, random: Random, score: Callable[[list[int]], ScoreT]
) -> Callable[[Sequence[Move]], list[ScoreT]]:
    """Build a `Simulation`. `score` rates a playout's final tricks for this seat."""
    position = notes.position(view)
    hands = deals(notes, view, random)
    seats = range(len(view.hand_sizes))
    eagerness = [0 if seat == view.seat else notes.eagerness(seat) for seat in seats]

    def run(moves: Sequence[Move]) -> list[ScoreT]:
        dealt = next(hands)
        styles = [EAGER if random.random() < chance else CAREFUL for chance in eagerness]
        return [score(position.play_out(move, dealt, styles)) for move in moves]

    return run


def deals(notes: Notes, view: View, random: Random) -> Iterator[list[int]]:
    """Endless deals of the unseen cards, each as often as it fits the rivals' play.

    Each comes from the last by trading cards between hands (the Metropolis method).
    """
    position, seats = notes.position(view), len(view.hand_sizes)
    cards = split(position.out)
    random.shuffle(cards)
    rivals = (seat for seat in range(seats) if seat != position.seat)
    owners = [seat for seat in rivals for _ in range(view.hand_sizes[seat])]
    odds = [notes.odds(seat) for seat in owners]
    # Cards left out of the deal, or forgotten, belong to nobody.
    odds += [dict.fromkeys(cards, 1.0)] * (len(cards) - len(owners))

    def trade() -> None:
        count, chance = len(cards), random.random
        for one, my_odds in enumerate(odds):
            other = int(chance() * count)
            mine, theirs, their_odds = cards[one], cards[other], odds[other]
            if chance() * my_odds[mine] * their_odds[theirs] < my_odds[theirs] * their_odds[mine]:
                cards[one], cards[other] = theirs, mine

    for _ in range(SETTLING_PASSES):
        trade()
    while True:
        trade()
        hands = [0] * seats
        hands[position.seat] = position.hand
        for owner, card in zip(owners, cards, strict=False):
            hands[owner] |= card
        yield hands
