"""Points for a match, in clubs and tournaments: the percentage of the other people that you beat.

A tie is half a win. So every table's average is 50, whatever its size.
"""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

MOST = 100


class Award(NamedTuple):
    points: int
    is_win: bool  # Nobody placed higher, and somebody was there to beat.


def award(places: Mapping[int, int], absent: Collection[int] = ()) -> dict[int, Award]:
    """By seat, from the places of the people alone. The absent get nothing, and count as beaten."""
    rivals = len(places) - 1
    present = [place for seat, place in places.items() if seat not in absent]
    awards = dict.fromkeys(places, Award(0, False))
    for seat in places.keys() - absent if rivals else ():
        above = sum(other < places[seat] for other in present)
        beaten = rivals - above - Fraction(present.count(places[seat]) - 1, 2)
        awards[seat] = Award(round(MOST * beaten / rivals), not above)
    return awards
