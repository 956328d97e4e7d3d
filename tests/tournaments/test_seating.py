"""Seating for every size, and the order of the standings."""

from collections import Counter
from itertools import chain, combinations
from math import comb
from random import Random

import pytest

from games.catalog import GAMES
from games.clubs.points import award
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


def table(**places):
    return award(places)


def records(entrants, *tables, final=None):
    played = {entrant for each in tables for entrant in each}
    return rank(entrants, tables, final or {}, played)


def order(*args, **kwargs):
    return "".join(record.entrant for record in records(*args, **kwargs))


def test_ties_go_by_wins_and_then_by_rivals():
    halves = table(a=2, c=1, d=3)
    assert order("abcd", halves, halves, table(b=1, d=2)) == "cbad"
    assert order("abcde", table(a=1, c=2), table(b=1, d=2), table(d=1, e=1)) == "badec"


def test_those_who_are_level_on_everything_share_a_place():
    found = records("bacd", table(a=1, b=1, c=3))
    assert [(each.entrant, each.place) for each in found] == [
        ("b", 1), ("a", 1), ("c", 3), ("d", None),
    ]  # fmt: skip


def test_points_are_rounded_only_to_be_shown():
    """Rounded first, 67 + 67 would beat 100 + 33, though that has the win."""
    found = records("abcd", table(b=1, a=2, c=3, d=4), table(d=1, a=2, b=3, c=4))
    assert (found[0].entrant, [each.points for each in found[:2]]) == ("b", [133, 133])


def test_the_final_decides_the_top_and_its_ties_go_by_standing():
    rounds = table(a=1, b=2, c=3, d=4)
    assert order("abcd", rounds, final=table(b=3, c=1, d=1)) == "cdba"
