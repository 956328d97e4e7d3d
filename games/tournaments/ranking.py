"""The order of a tournament's entrants. This is the whole rule.

1. Those who played the final come first, by their points in it.
2. Then the most points, which the final doesn't add to.
3. Then the most wins.
4. Then the strongest rivals: for each table, the average points of the others at it, summed.
5. Then whoever entered first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from games.clubs.points import Award

Awards = Mapping[int, Award]  # One table's, by entrant.


class Record(NamedTuple):
    entrant: int
    points: int
    wins: int
    rivals: int
    final: int | None


def rank(entrants: Sequence[int], tables: Iterable[Awards], final: Awards) -> list[Record]:
    """`entrants` are in the order that they entered."""
    tables = list(tables)
    points, wins = Counter[int](), Counter[int]()
    for table in tables:
        for entrant, award in table.items():
            points[entrant] += award.points
            wins[entrant] += award.is_win
    rivals = defaultdict[int, Fraction](Fraction)
    for table in tables:
        total = sum(points[entrant] for entrant in table)
        for entrant in table:
            rivals[entrant] += Fraction(total - points[entrant], max(1, len(table) - 1))
    records = (
        Record(
            pk, points[pk], wins[pk], round(rivals[pk]), final[pk].points if pk in final else None
        )
        for pk in entrants
    )
    return sorted(records, key=_merit, reverse=True)  # Equals keep their order.


def _merit(record: Record) -> tuple[int, ...]:
    return -1 if record.final is None else record.final, record.points, record.wins, record.rivals
