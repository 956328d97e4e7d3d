"""Monte Carlo search: try each move in many deals that fit what a seat has seen.

Every move is tried in the same deals, so most of the luck cancels when two are compared.
"""

from collections.abc import Callable, Mapping, Sequence
from math import sqrt, tanh
from operator import mul, sub
from typing import TypeVar

from games.engine.moves import Move

# Deals the unseen cards once, plays each move out to the round's end, and says how good each was.
Simulation = Callable[[Sequence[Move]], list[float]]

ScoreT = TypeVar("ScoreT")  # What a playout's result is turned into. A race needs a number.

FIRST_BATCH = 24
DOUBT = 2  # Standard errors by which a move may be unlucky and stay in the race.


def race(
    head_starts: Mapping[Move, float], simulation: Simulation, playouts: int, tolerance: float
) -> Move:
    """Find the best move, counting each one's head start. A tie goes to the first.

    A move drops out once it is unlikely to beat the leader by more than `tolerance`, so a clear
    choice ends early and a close one gets the whole budget.
    """
    results: dict[Move, list[float]] = {move: [] for move in head_starts}
    leader = max(head_starts, key=head_starts.__getitem__)
    while len(results) > 1:
        moves = list(results)
        deals = min(max(FIRST_BATCH, len(results[leader]) // 3), playouts // len(moves))
        if not deals:
            break
        playouts -= deals * len(moves)
        batch = zip(*(simulation(moves) for _ in range(deals)), strict=True)
        for move, outcomes in zip(moves, batch, strict=True):
            results[move] += (outcome + head_starts[move] for outcome in outcomes)
        leader = max(moves, key=lambda move: sum(results[move]))
        for move in moves:
            gain, error = advantage(results[move], results[leader])
            if move != leader and gain + DOUBT * error <= tolerance:
                del results[move]
    return leader


def advantage(these: Sequence[float], those: Sequence[float]) -> tuple[float, float]:
    """The mean of the paired differences, and its standard error."""
    gaps = list(map(sub, these, those))
    mean = sum(gaps) / len(gaps)
    variance = max(0, sum(map(mul, gaps, gaps)) / len(gaps) - mean**2)
    return mean, sqrt(variance / len(gaps))


def win_chance(lead: float, spread: float) -> float:
    """Turn a lead over the best rival into a chance of winning, from 0 to 1.

    This is smoother than won-or-lost, so fewer playouts tell two moves apart.
    """
    return (1 + tanh(lead / spread / 2)) / 2  # The logistic curve, in a form that can't overflow.
