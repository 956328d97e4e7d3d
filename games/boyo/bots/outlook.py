"""Scores a round's result by its effect on a seat's chance of winning the match."""

from collections.abc import Sequence
from math import ceil, exp, hypot, log, sqrt
from operator import add

from games.boyo.rule_set import RuleSet
from games.engine.search import win_chance

SPREAD = 1.5  # In points, when this round decides the match.
ROUND_SPREAD = {False: 4.5, True: 7.5}  # How far a round may shift a lead, by `call_stakes`.
POINTS_A_ROUND = 12  # About how fast the highest total nears a limit.
LEAST_DOUBT = 0.25


def lead_of(seat: int, totals: Sequence[int]) -> int:
    """The seat's lead over its best rival, in points."""
    rivals = list(totals)
    mine = rivals.pop(seat)
    return min(rivals) - mine


def rounds_to_come(rules: RuleSet, totals: Sequence[float], rounds: int) -> int:
    """How many of these rounds will probably be played."""
    if not rules.limit:
        return rounds
    return min(rounds, max(0, ceil((rules.limit - max(totals)) / POINTS_A_ROUND)))


class Outlook:
    """Behind in the last round, only a big win counts for much, so a search will gamble for one.

    Near the limit, a score that ends the match on a loss counts for nothing, so it will play safe.
    """

    def __init__(self, rules: RuleSet, seat: int, totals: Sequence[int], rounds: int) -> None:
        """`rounds` counts the rounds still to be scored, including this one."""
        self._rules, self._seat, self._totals, self._rounds = rules, seat, totals, rounds
        self.lead, self._spread = lead_of(seat, totals), ROUND_SPREAD[rules.call_stakes]
        # A point shifts the chance less in a long or lopsided match. Scaling that back lets one
        # set of margins serve every search.
        length = sqrt(rounds_to_come(rules, totals, rounds))
        chance = win_chance(self.lead, self._spread * length)
        self._scale = length / max(LEAST_DOUBT, 4 * chance * (1 - chance))

    def __call__(self, scores: Sequence[int]) -> float:
        totals: list[float] = list(map(add, self._totals, scores))
        drift = self._spread * sqrt(rounds_to_come(self._rules, totals, self._rounds - 1))
        mine = totals.pop(self._seat)
        best = min(totals)
        if drift:  # With rounds to come, any rival who is near the best may yet pass it.
            best -= drift * log(sum(exp((best - total) / drift) for total in totals))
        return self._scale * win_chance(best - mine, hypot(SPREAD, drift))
