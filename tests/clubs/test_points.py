from statistics import mean

from hypothesis import given, settings
from hypothesis import strategies as st

from games.clubs.points import award


def points(*places, absent=()):
    return [each.points for each in award(dict(enumerate(places)), absent).values()]


def test_the_figures_that_the_page_gives():
    assert list(map(round, points(1, 2, 3, 4))) == [100, 67, 33, 0]
    assert points(1, 1, 3) == [75, 75, 0]


def test_only_the_order_of_the_people_matters():
    assert points(2, 5, 7) == points(1, 2, 3)


def test_someone_alone_has_beaten_nobody():
    assert award({0: 1}) == {0: (0, 0, False)}


def test_the_absent_get_nothing_and_count_as_beaten():
    assert points(1, 2, 3, absent={0}) == [0, 100, 50]
    assert [each.is_win for each in award({0: 1, 1: 2, 2: 3}, {0}).values()] == [False, True, False]
    assert points(1, 2, absent={0, 1}) == [0, 0]


@settings(derandomize=True)
@given(st.lists(st.integers(1, 10), min_size=2, max_size=10))
def test_every_table_averages_50_and_a_better_place_pays_more(places):
    paid = points(*places)
    assert mean(paid) == 50
    for place, own in zip(places, paid, strict=True):
        assert all((own > p) == (place < other) for other, p in zip(places, paid, strict=True))
