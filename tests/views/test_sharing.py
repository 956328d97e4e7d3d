"""Share links, from the replay and after they are revoked."""

import pytest

from games.models import Match
from games.services import replays
from tests.support.cast import play_out, table


@pytest.fixture
def match(mina, otto):
    play_out(room := table("boyo", mina, otto, rounds=1))
    return room.match


def test_two_players_who_share_at_once_are_given_one_key(match, mina, otto):
    both = [replays.find(match.slug, user) for user in (mina, otto)]
    keys = {replays.share(found, shared=True).share_key for found in both}
    assert keys == {Match.objects.get().share_key}
