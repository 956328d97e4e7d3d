"""Splitting people over tables: evenly, by standing, and apart from those they have met."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations

IDEAL = 4  # People at a table. Rounding to it gives tables of 3 to 5, which suit every game.


def table_sizes(people: int) -> list[int]:
    tables = max(1, (people + IDEAL // 2) // IDEAL)
    size, larger = divmod(people, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seat(ranked: Sequence[int], earlier: Iterable[Iterable[int]] = ()) -> list[list[int]]:
    """Return the tables, the leaders' first. `earlier` is who sat at each table so far.

    People start at tables in order of rank. Two of them then swap whenever that makes fewer repeat
    meetings, or as many with both nearer to where they started, until no swap does.
    """
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    sizes = table_sizes(len(ranked))
    home = dict(zip(ranked, (n for n, size in enumerate(sizes) for _ in range(size)), strict=True))
    at = dict(home)
    tables = [{each for each in ranked if home[each] == n} for n in range(len(sizes))]

    def cost(person: int, table: int, without: int) -> tuple[int, int]:
        repeats = sum(met[person, other] for other in tables[table] if other != without)
        return repeats, (table - home[person]) ** 2

    def improves(a: int, b: int) -> bool:
        now = map(sum, zip(cost(a, at[a], a), cost(b, at[b], b), strict=True))
        swapped = map(sum, zip(cost(a, at[b], b), cost(b, at[a], a), strict=True))
        return list(swapped) < list(now)

    nearest_first = sorted(combinations(range(len(ranked)), 2), key=lambda pair: pair[1] - pair[0])
    pairs = [(ranked[i], ranked[j]) for i, j in nearest_first]
    has_swapped = bool(met)
    while has_swapped:
        has_swapped = False
        for a, b in pairs:
            if at[a] != at[b] and improves(a, b):
                tables[at[a]] ^= {a, b}
                tables[at[b]] ^= {a, b}
                at[a], at[b], has_swapped = at[b], at[a], True
    return [[each for each in ranked if each in table] for table in tables]
