from math import inf

import pytest

from games.catalog import GAMES
from games.engine.arena import WinShare, contest, win_share
from games.engine.match import Match
from games.engine.moves import Move
from games.engine.search import race
from tests.bots.rounds import BOINK, BOYO, traits

GOOD, POOR, ALIKE = Move("good"), Move("poor"), Move("alike")


def test_the_margin_is_taken_over_deals():
    standing = WinShare.of([0, 0.5, 0.5, 1])
    assert (standing.deals, standing.share) == (4, 0.5)
    assert standing.margin == pytest.approx(1.96 * (1 / 6) ** 0.5 / 2)
    assert WinShare.of([0.25]).margin == inf


def test_a_tie_splits_the_win():
    match = Match(BOYO, {"rounds": 1}, 4, 0, scores=((3, 9, 3, 4),))
    assert [win_share(match, seat) for seat in range(4)] == [0.5, 0, 0.5, 0]


def test_playing_each_deal_from_every_seat_gives_equals_exactly_a_fair_share():
    standings = list(contest(BOINK, "plain", "plain", deals=5))
    assert [standing.deals for standing in standings] == [1, 2, 3, 4, 5]
    assert (standings[-1].share, standings[-1].margin) == pytest.approx((0.25, 0))


def test_the_seed_decides_a_contest():
    def run(seed):
        return list(contest(BOYO, traits(BOYO, "casual", memory=0.5), "plain", 8, seed))

    assert run(1) == run(1)
    assert run(1) != run(2)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_regular_clearly_beats_casual(game):
    *_, standing = contest(game, "regular", "casual", deals=40)
    assert standing.share - standing.margin > 0.25


@pytest.mark.slow
def test_a_small_search_clearly_beats_the_yardstick():
    *_, standing = contest(BOINK, traits(BOINK, "expert", playouts=200), "plain", deals=8)
    assert standing.share - standing.margin > 0.25


def test_a_race_keeps_to_its_budget_and_ends_early_when_the_choice_is_clear():
    def playouts_used(moves):
        tried = []

        def trial(racing):
            tried.append(racing)
            luck = len(tried) % 2
            return [{GOOD: luck, ALIKE: 1 - luck, POOR: -5}[move] for move in racing]

        assert race(dict.fromkeys(moves, 0), trial, playouts=500, tolerance=0) != POOR
        return sum(map(len, tried))

    assert playouts_used([POOR, GOOD]) < 100
    assert 490 < playouts_used([POOR, GOOD, ALIKE]) <= 500
