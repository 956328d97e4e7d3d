"""The bots that a game ships, and the ratings that follow from how each does against the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import log

from msgspec import Struct

from games.engine.bots import REGULAR, Habit, Traits

FACES = ("pip", "doze", "dash", "muddle", "magpie")  # Besides the one that each level has.
RIVALS = 3
REGULAR_RATING = 1500
POINTS_PER_LOG_ODDS = 250  # As among people: 173 points double the odds of a win.
LEAST_SHARE = 0.01  # Never or always winning would be an infinite gap.


class Opponent(Struct, frozen=True):
    name: str
    traits: Traits
    # Its measured share of default matches against three of the one below. The first has none.
    share: float | None = None
    face: str = ""


@dataclass(frozen=True)
class Roster:
    opponents: tuple[Opponent, ...]  # Weakest first.
    habits: Mapping[str, Habit]
    lines: Mapping[str, str]  # How each level plays, for a bot with no habit. Not yet translated.

    @cached_property
    def ratings(self) -> dict[str, int]:
        """By name, weakest first."""
        steps = (lead(each.share) if each.share else 0 for each in self.opponents)
        heights = dict(zip((each.name for each in self.opponents), accumulate(steps), strict=True))
        base = REGULAR_RATING - heights[REGULAR.title()]
        return {name: round(base + height) for name, height in heights.items()}

    def named(self, name: str) -> Opponent | None:
        wanted = name.casefold()
        return next((each for each in self.opponents if each.name.casefold() == wanted), None)

    def rating_of(self, traits: Traits) -> int | None:
        """The rating of the opponent that has just these traits, if one does."""
        alike = (each for each in self.opponents if each.traits == traits)
        return next((self.ratings[each.name] for each in alike), None)

    def line_for(self, traits: Traits) -> str:
        habit = self.habits.get(traits.habit)
        return habit.line if habit and traits.habit_rate else self.lines[traits.level]


def lead(share: float) -> float:
    """The lead in rating at which one player takes this share of the wins from three equals."""
    share = min(max(share, LEAST_SHARE), 1 - LEAST_SHARE)
    return POINTS_PER_LOG_ODDS * log(RIVALS * share / (1 - share))
