"""Pages begin one at a time, and one that waits holds up no other."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from config import handler
from config.asgi import http
from games.services.rooms import membership
from tests.support.visitors import Visitor
from tests.support.waiting import until

CROWD = 6


@pytest.mark.parametrize(("turn", "at_once"), [(600, handler.PAGES_AT_ONCE), (0.01, CROWD)])
def test_how_many_of_a_crowd_begin(turn, at_once, site, monkeypatch):
    begun, release = [], threading.Event()
    monkeypatch.setattr(handler, "TURN_SECONDS", turn)
    monkeypatch.setattr(
        membership, "public_rooms", lambda user: begun.append(user) or (release.wait() and [])
    )
    with ThreadPoolExecutor(CROWD) as crowd:
        visits = crowd.map(Visitor, [site] * CROWD)
        try:
            until(
                lambda: (len(begun), len(http._turns._waiters or ())) == (at_once, CROWD - at_once)
            )
        finally:
            release.set()
        assert len(list(visits)) == CROWD
