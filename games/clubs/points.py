"""Points for a match, in clubs and tournaments: the percentage of the other people that you beat.

A tie is half a win. So every table's average is 50, whatever its size.
"""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

MOST = 100


class Award(NamedTuple):
    half_wins: int  # Two for each person beaten, and one for each tie.
    rivals: int
    is_win: bool  # Nobody placed higher, and somebody was there to beat.

    @property
    def points(self) -> Fraction:
        return points_for(self.half_wins, self.rivals)


def points_for(half_wins: int, rivals: int) -> Fraction:
    """Return exact points, so that equal totals tie. Round them only to show them."""
    return Fraction(MOST * half_wins, 2 * rivals) if rivals else Fraction(0)


def award(places: Mapping[int, int], absent: Collection[int] = ()) -> dict[int, Award]:
    """Award points by seat, from the people's places. The absent get none, and count as beaten."""
    rivals = len(places) - 1
    present = [place for seat, place in places.items() if seat not in absent]
    awards = dict.fromkeys(places, Award(0, rivals, False))
    for seat in places.keys() - absent if rivals else ():
        above = sum(other < places[seat] for other in present)
        ties = present.count(places[seat]) - 1
        awards[seat] = Award(2 * (rivals - above) - ties, rivals, not above)
    return awards
