"""Pages begin one at a time, and one that waits holds up no other."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.signals import request_started
from servestatic.middleware import ServeStaticMiddleware

from config.runtime import handler, static_files
from config.runtime.waiting import release_slot_and_connection
from games.rooms.services import listing
from tests.support.visitors import Visitor
from tests.support.waiting import until

CROWD = 6


@pytest.mark.parametrize(
    ("turn", "releases", "at_once"),
    [(600, False, 1), (600, True, CROWD), (0.01, False, CROWD)],
)
def test_how_many_of_a_crowd_begin(turn, releases, at_once, site, monkeypatch):
    bystander, arrived, begun, release = Visitor(site), [], [], threading.Event()

    def arrive(**request):
        arrived.append(request)

    def public_rooms(user, former):
        begun.append(user)
        if releases:
            release_slot_and_connection()
        release.wait()
        return []

    monkeypatch.setattr(handler, "TURN_SECONDS", turn)
    monkeypatch.setattr(listing, "public_rooms", public_rooms)
    request_started.connect(arrive)  # Weakly, so only for this test.
    with ThreadPoolExecutor(CROWD) as crowd:
        visits = crowd.map(Visitor, [site] * CROWD)
        try:
            until(lambda: len(arrived) == CROWD and len(begun) >= at_once)
            assert '"ok"' in bystander.get("/healthz")  # It came later, and needs no turn.
            assert len(begun) == at_once
        finally:
            release.set()
        assert len(list(visits)) == CROWD


@pytest.mark.parametrize(("busy_turns", "waits"), [(0, 1), (3, 4), (1000, 7)])
def test_a_page_waits_a_little_for_a_busy_event_loop(busy_turns, waits, monkeypatch):
    slept = []

    async def sleep(seconds):
        slept.append(0.015 if len(slept) < busy_turns else seconds)

    monkeypatch.setattr(handler, "time", SimpleNamespace(monotonic=lambda: sum(slept)))
    monkeypatch.setattr(handler, "asyncio", SimpleNamespace(sleep=sleep))
    asyncio.run(handler._let_tables_catch_up())
    assert len(slept) == waits


def test_only_a_static_file_goes_back_to_the_event_loop(rf, monkeypatch):
    async def serve(self, request):
        return "a file"

    monkeypatch.setattr(ServeStaticMiddleware, "__call__", serve)
    answer = static_files.middleware(lambda request: "a page")
    assert [answer(rf.get(path)) for path in ("/", "/static/bot.py")] == ["a page", "a file"]
