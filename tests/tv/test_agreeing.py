"""A television says what the phones say about who starts the next match."""

import pytest

from games.engine.pace import DAY
from games.rooms.screens.viewer import Viewer
from games.slow.services import starts
from tests.support.cast import lobby, play_out, table
from tests.support.tv import attached

pytestmark = pytest.mark.django_db


def test_a_rated_rematch_waits_for_a_host_who_is_away(mina, otto, client_of, monkeypatch):
    television = attached(room := table("boyo", mina, otto, rated=True, timer=30))
    play_out(room)
    monkeypatch.setattr(Viewer, "host_is_away", True)
    for page in (client_of(otto).get(room.get_absolute_url()), television.page):
        assert "Mina is away, and a rated match needs everyone here." in page.text


def test_a_slow_game_may_start_by_itself(mina, otto, client_of):
    television = attached(room := lobby("boyo", mina, otto, timer=DAY))
    starts.choose(room, mina, 4)
    for page in (client_of(otto).get(room.get_absolute_url()), television.page):
        assert "The match will start by itself." in page.text
