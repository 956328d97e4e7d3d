"""How many people made each score, as bars in a picture 320 wide. Coordinates are whole."""

from collections import Counter
from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

LEFT, WIDTH, FLOOR, HEIGHT = 20, 280, 78, 46
FEWEST_BARS, MOST_BARS = 7, 14
GAP = 2
FEWEST_SCORES = 2  # Different ones. A single bar shows nothing.


class Bar(NamedTuple):
    low: int
    high: int
    people: int
    x: int
    width: int
    height: int
    is_own: bool

    @property
    def y(self) -> int:
        return FLOOR - self.height

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


class Histogram(NamedTuple):
    bars: list[Bar]
    par_x: int | None
    own_x: int | None


def chart(people_by_score: Mapping[int, int], par: int | None, own: int | None) -> Histogram:
    """Lay out a histogram of at least one score. A wide range has several scores to a bar."""
    scores = [*people_by_score, *(each for each in (par, own) if each is not None)]
    low, span = min(scores), max(scores) - min(scores) + 1
    if span < FEWEST_BARS:  # Room on each side, but no scores below zero that nobody made.
        low, span = max(low - (FEWEST_BARS - span) // 2, min(low, 0)), FEWEST_BARS
    step = ceil(span / MOST_BARS)
    count = ceil(span / step)
    width = WIDTH // count
    people: Counter[int] = Counter()
    for score, made_it in people_by_score.items():
        people[(score - low) // step] += made_it
    tallest = max(people.values(), default=1)
    bars = [
        Bar(
            low=low + n * step,
            high=low + (n + 1) * step - 1,
            people=people[n],
            x=LEFT + n * width + GAP // 2,
            width=width - GAP,
            height=ceil(HEIGHT * people[n] / tallest),
            is_own=own is not None and (own - low) // step == n,
        )
        for n in range(count)
    ]

    def across(score: int | None) -> int | None:
        return None if score is None else LEFT + round(width * (score - low + 0.5) / step)

    return Histogram(bars, across(par), across(own))
