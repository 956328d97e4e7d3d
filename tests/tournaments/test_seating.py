"""Seating for every size, and the order of the standings."""

from collections import Counter
from itertools import chain, combinations
from math import comb
from random import Random

import pytest

from games.catalog import GAMES
from games.clubs.points import Award
from games.tournaments.ranking import rank
from games.tournaments.seating import seat, table_sizes


def repeats(tables, earlier):
    met = Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2))
    return sum(met[frozenset(pair)] for table in tables for pair in combinations(table, 2))


def fewest_repeats(sizes):
    """After one round: at best, each table's people are spread evenly over all the tables."""
    spreads = (divmod(size, len(sizes)) for size in sizes)
    return sum(
        extra * comb(each + 1, 2) + (len(sizes) - extra) * comb(each, 2) for each, extra in spreads
    )


@pytest.mark.parametrize("size", range(4, 65))
def test_every_size(size):
    random, people, earlier = Random(size), list(range(size)), []
    for number in range(3):
        random.shuffle(people)
        tables = seat(people, earlier)
        sizes = list(map(len, tables))
        assert sorted(chain(*tables)) == sorted(people)
        assert max(sizes) - min(sizes) <= 1
        assert all(each in game.seats for each in sizes for game in GAMES.values())
        if number == 1:
            assert repeats(tables, earlier) == fewest_repeats(sizes)
        if size >= 24:
            assert repeats(tables, earlier) == 0
        earlier += tables


def test_thirteen_sit_at_three_tables():
    assert table_sizes(13) == [5, 4, 4]


def test_people_sit_by_standing_and_move_no_further_than_they_must():
    ranked = list(range(16))
    by_standing = [ranked[n : n + 4] for n in range(0, 16, 4)]
    assert seat(ranked, [[0, 4, 8, 12]]) == by_standing
    assert seat(ranked, [[2, 3]]) == [[0, 1, 2, 4], [3, 5, 6, 7], *by_standing[2:]]


def table(**points):
    return {name: Award(each, each == max(points.values())) for name, each in points.items()}


def order(entrants, *tables, final=None):
    return "".join(record.entrant for record in rank(entrants, tables, final or {}))


def test_ties_go_by_wins_then_rivals_then_entry():
    halves = table(a=50, c=100, d=0)
    assert order("abcd", halves, halves, table(b=100, d=0)) == "cbad"
    assert order("abcde", table(a=100, c=0), table(b=100, d=0), table(d=50, e=50)) == "badec"
    assert order("ba", table(a=50, b=50)) == "ba"


def test_the_final_decides_the_top_and_its_ties_go_by_standing():
    rounds = table(a=100, b=67, c=33, d=0)
    assert order("abcd", rounds, final=table(b=0, c=75, d=75)) == "cdba"
