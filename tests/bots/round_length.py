"""How many turns someone who never calls gets in a round of BOYO against bots.

`python -m tests.bots.round_length` prints the figures in docs/bots.md.
"""

from random import Random
from statistics import median

from games.boyo.bots.player import opening_move
from games.boyo.state import Phase
from games.engine.arena import play_round, seat_bots
from games.engine.moves import Move
from tests.bots.rounds import BOYO, deal


class Sound:
    """Plays as `regular` does, but never calls."""

    def __init__(self, bot):
        self.bot, self.witness = bot, bot.witness

    def choose(self, view, random):
        move = self.bot.choose(view, random)
        if move and move.do == "call":
            return Move("end_turn" if view.may("end_turn") else "draw", view.seat)
        return move


class Idle(Sound):
    """Only draws and discards."""

    def choose(self, view, random):
        if view.phase is Phase.PEEK:
            return opening_move(view, view.seat)
        possible = (Move(do, view.seat) for do in ("draw", "discard", "end_turn") if view.may(do))
        return next(possible, None)


def turns(person, seat, rounds, bots=3, traits="casual", seed=0):
    """The person's turns in each round. Seat 0 plays first."""
    counts = []
    for number in range(rounds):
        name = f"{seed}:{seat}:{number}"
        dealt, random = deal(BOYO, bots + 1, name), Random(name)
        seated = seat_bots(
            dealt, ["regular" if s == seat else traits for s in range(bots + 1)], random
        )
        seated[seat] = person(seated[seat])
        moves = [step.event.move for _, step in play_round(dealt, seated, random)]
        counts.append(moves.count(Move("end_turn", seat)))
    return counts


def short_share(counts):
    return sum(count <= 2 for count in counts) / len(counts)


if __name__ == "__main__":
    for bots in range(1, 8):
        for person in (Sound, Idle):
            rounds = 500 if bots == 3 else 50
            seats = [turns(person, seat, rounds, bots, seed=2026) for seat in range(bots + 1)]
            figures = (f"{median(each):g} ({short_share(each):.1%})" for each in seats)
            print(f"{bots} bots, {person.__name__}, by seat:", *figures)  # noqa: T201
