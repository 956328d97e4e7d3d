"""The browser tests that `make test` runs: a short match of each game, against bots."""

import pytest

from games.matches.services import log
from games.models import Match
from tests.browser.person import hurry
from tests.support.cast import table

pytestmark = pytest.mark.smoke


@pytest.mark.parametrize(("game", "bots"), [("boyo", 1), ("boink", 4)])
def test_a_match_is_played_to_its_end(game, bots, visit, jo):
    you = visit(jo, room := table(game, jo, bots=bots, rounds=1))
    hurry(you(".result.final").count, you)
    assert Match.objects.get().status == Match.Status.FINISHED
    own = [entry for entry in log.entries(room.match_id, after=1) if entry.move.seat == 0]
    assert len(own) > 2
    assert not any(entry.auto for entry in own)
