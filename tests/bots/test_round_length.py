from statistics import fmean, median

import pytest

from tests.bots.round_length import Idle, Sound, short_share, turns
from tests.bots.rounds import BOYO, traits

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("person", [Sound, Idle])
@pytest.mark.parametrize(("bots", "seat"), [(3, 0), (3, 3), (1, 1), (7, 7)])
def test_casual_bots_leave_time_to_learn_the_cards(person, bots, seat):
    counts = turns(person, seat, rounds=20, bots=bots)
    assert 4 <= median(counts) <= 9
    assert short_share(counts) <= 0.1


def test_a_bolder_casual_bot_calls_sooner():
    timid, usual, bold = (
        fmean(turns(Idle, 0, rounds=15, traits=traits(BOYO, "casual", boldness=boldness)))
        for boldness in (0, 0.5, 1)
    )
    assert timid > usual + 1 > bold + 2
