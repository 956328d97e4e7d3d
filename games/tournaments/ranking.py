"""The order of a tournament's entrants. This is the whole rule.

1. Those who played the final come first, by their points in it.
2. Then the most points, which the final doesn't add to.
3. Then the most wins.
4. Then the strongest rivals: for each table, the average points of the others at it, summed.

Those who are level on all four share a place, and those who never played have none.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from games.clubs.points import Award

Awards = Mapping[int, Award]  # One table's, by entrant.


class Placing(NamedTuple):
    """An entrant's place and figures. The figures are rounded, and the place is from exact ones."""

    entrant: int
    place: int | None
    points: int
    wins: int
    rivals: int
    final: int | None


def rank(
    entrants: Sequence[int], tables: Iterable[Awards], final: Awards, played: Collection[int]
) -> list[Placing]:
    """Rank the entrants, the best first. Those who are level keep the order of `entrants`."""
    tables = list(tables)
    points, wins = defaultdict[int, Fraction](Fraction), Counter[int]()
    for table in tables:
        for entrant, award in table.items():
            points[entrant] += award.points
            wins[entrant] += award.is_win
    rivals = defaultdict[int, Fraction](Fraction)
    for table in tables:
        total = sum(points[entrant] for entrant in table)
        for entrant in table:
            rivals[entrant] += Fraction(total - points[entrant], max(1, len(table) - 1))

    def merit(pk: int) -> tuple[Fraction | int, ...]:
        if pk not in played:
            return ()
        return final[pk].points if pk in final else -1, points[pk], wins[pk], rivals[pk]

    places: dict[object, int] = {}
    return [
        Placing(
            entrant=pk,
            place=places.setdefault(merit(pk), n) if pk in played else None,
            points=round(points[pk]),
            wins=wins[pk],
            rivals=round(rivals[pk]),
            final=round(final[pk].points) if pk in final else None,
        )
        for n, pk in enumerate(sorted(entrants, key=merit, reverse=True), start=1)
    ]
