"""How the coach measures one move against another: by playing both out in the same deals."""

from collections.abc import Callable, Sequence
from functools import cache
from math import exp

from msgspec import Struct
from msgspec.structs import replace

from games.engine.coach import Remark
from games.engine.moves import Move
from games.engine.search import advantage, race

Result = tuple[int, ...]  # Each seat's score for the round.

PLAYOUTS = 2400  # To find the best move.
TOLERANCE = 0.25  # The severity within which the search takes two moves for equal.
BATCH = 100  # Deals between looks at whether a gap may still be large enough.
CHECK_DEALS = 600  # To measure what a mistake cost.
CREDIT_DEALS = 200  # To measure what a good move gained.
SURE = 3  # Standard errors by which one move must be better.
PLAIN_SURE, PLAIN_LEAST = 2, 0.2  # What is enough where arithmetic speaks for it too.
HALF_CHANCE = 0.06  # The chance of winning whose loss halves a mark.


def chance_of_winning(seat: int, standings: Sequence[float], drift: float) -> float:
    """From totals of which the highest wins. `drift` is how far later rounds may shift each."""
    best = max(standings)
    weights = [exp((each - best) / drift) if drift else each == best for each in standings]
    return weights[seat] / sum(weights)


class Gap(Struct, frozen=True):
    """How much better one move was than another, on average."""

    chance: float
    points: float
    severity: float
    error: float  # The severity's standard error.

    def is_clear(self, least: float, sure: float = SURE) -> bool:
        """A move that gave up points for a better chance of winning was a gamble worth taking."""
        return self.severity >= max(least, sure * self.error) and round(self.chance, 3) >= 0

    def on(self, remark: Remark) -> Remark:
        return replace(remark, chance=round(max(0, self.chance), 3), cost=round(self.points, 1))


class Measure:
    """What a round's result is worth to one seat.

    Severity is half the chance of winning and half the points. Chance alone would excuse
    everything in a match that is long, or as good as decided.
    """

    def __init__(
        self, chance: Callable[[Result], float], points: Callable[[Result], float], half_mark: float
    ) -> None:
        """`half_mark` is the points whose loss weighs as much as `HALF_CHANCE`."""
        self.chance, self.points, self._half_mark = cache(chance), cache(points), half_mark

    def severity(self, chance: float, points: float) -> float:
        return (chance / HALF_CHANCE + points / self._half_mark) / 2

    def worth(self, result: Result) -> float:
        return self.severity(self.chance(result), self.points(result))


class Comparison:
    """Compares the moves of one position. `play_out` tries each in one fresh deal."""

    def __init__(
        self, play_out: Callable[[Sequence[Move]], list[Result]], measure: Measure
    ) -> None:
        self._play_out, self._measure = play_out, measure

    def regret(
        self, played: Move, choices: Sequence[Move], least: float
    ) -> tuple[Move, Gap] | None:
        """Find a move that is clearly better than the one played, by a severity of `least`.

        Of those that are about as good it favours the first, which should be the plainest.
        """
        starts = dict.fromkeys(choices, 0.0) | {choices[0]: least / 4, played: least / 2}
        best = race(starts, self._worths, PLAYOUTS, TOLERANCE)
        if best == played:
            return None
        # The winner of a race has had good luck in it, so the gap is measured on fresh deals.
        gap = self.gap(best, played, CHECK_DEALS, least)
        return (best, gap) if gap.is_clear(least) else None

    def confirm(self, played: Move, others: Sequence[Move]) -> tuple[Move, Gap] | None:
        """The best alternative to a move that looks plainly bad, if playouts bear that out."""
        best = race(dict.fromkeys(others, 0), self._worths, PLAYOUTS, TOLERANCE)
        gap = self.gap(best, played, CHECK_DEALS, PLAIN_LEAST)
        return (best, gap) if gap.is_clear(PLAIN_LEAST, PLAIN_SURE) else None

    def gain(self, played: Move, other: Move) -> Gap | None:
        """By how much the move played beat the other, if it clearly did."""
        gap = self.gap(played, other, CREDIT_DEALS, least=1)
        return gap if gap.is_clear(1) else None

    def gap(self, move: Move, other: Move, deals: int, least: float | None = None) -> Gap:
        """It stops early if the severity is unlikely to reach `least`.

        If it reaches that but may be luck, up to twice as many deals are played.
        """
        measure, pairs = self._measure, []
        while True:
            pairs += [self._play_out((move, other)) for _ in range(BATCH)]
            (chance, _), (points, _), (severity, error) = (
                advantage([score(pair[0]) for pair in pairs], [score(pair[1]) for pair in pairs])
                for score in (measure.chance, measure.points, measure.worth)
            )
            is_doubtful = least is not None and least <= severity < SURE * error
            is_small = least is not None and severity + 2 * error < least
            if is_small or len(pairs) >= (2 * deals if is_doubtful else deals):
                return Gap(chance, points, severity, error)

    def _worths(self, moves: Sequence[Move]) -> list[float]:
        return list(map(self._measure.worth, self._play_out(moves)))
