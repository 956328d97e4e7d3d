"""Who waits for a page, who is turned away, and what the rest of the site then says."""

import asyncio
import gc
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest
from django.test import RequestFactory

from config.runtime import handler, turning_away, waiting
from config.runtime import page_queue as queueing
from config.runtime.page_queue import Lane, PageQueue, page_queue
from config.runtime.turning_away import TURNED_AWAY, lane_of
from games import capacity
from games.bench.browser import Browser
from games.models import Room
from games.rooms.services import listing
from games.status.checks import services
from tests.support.cast import session_of, table
from tests.support.waiting import until

PAGE = {"Accept": "text/html", "Referer": "http://testserver/"}


class Line:
    """A queue whose turn is taken until `open` is awaited."""

    def __init__(self):
        self.queue, self.served, self.refused = PageQueue(), [], []
        self._first, self._tasks = AsyncExitStack(), []

    async def join(self, *lanes):
        if not self._tasks:
            await self._first.enter_async_context(self.queue.turn(Lane.PRESS))
        self._tasks += [asyncio.create_task(self._ask(lane)) for lane in lanes]
        await asyncio.sleep(0)
        return self._tasks[-1]

    async def _ask(self, lane):
        async with self.queue.turn(lane) as has_turn:
            (self.served if has_turn else self.refused).append(lane)

    async def open(self):
        await self._first.aclose()

    async def drain(self):
        await self.open()
        await asyncio.wait(self._tasks)


@pytest.fixture
def line():
    return Line()


def test_a_visit_waits_for_no_crowd_in_another_lane(line):
    async def scene():
        await line.join(*[Lane.NEWS] * 9, *[Lane.URGENT_NEWS] * 9, *[Lane.PRESS] * 9, Lane.VISIT)
        await line.drain()

    asyncio.run(scene())
    assert (set(line.served[:4]), len(line.served)) == (set(Lane), 28)


def test_only_what_loses_nothing_is_turned_away(line, settings):
    async def scene():
        settings.PAGE_WAIT_LIMIT = 0
        await (await line.join(Lane.NEWS))
        assert not line.queue.is_full
        await (await line.join(Lane.VISIT))
        assert line.queue.is_full
        await line.join(Lane.PRESS, Lane.URGENT_NEWS)
        await line.drain()

    asyncio.run(scene())
    assert line.refused == [Lane.NEWS, Lane.VISIT]
    assert set(line.served) == {Lane.PRESS, Lane.URGENT_NEWS}


def test_once_presses_wait_too_long_visits_are_refused_at_once_until_it_eases(
    line, settings, monkeypatch
):
    now = [0]
    monkeypatch.setattr(queueing, "time", type("Time", (), {"monotonic": lambda: now[0]}))

    async def scene():
        await line.join(Lane.PRESS)
        now[0] += queueing.PRESS_PATIENCE * settings.PAGE_WAIT_LIMIT + 1
        assert (await line.join(Lane.VISIT)).done()
        await line.drain()
        await (await line.join(Lane.VISIT))  # Nobody is ahead of it.
        assert line.queue.is_full
        now[0] += queueing.FULL_SECONDS
        assert not line.queue.is_full

    asyncio.run(scene())
    assert (line.refused, line.served) == ([Lane.VISIT], [Lane.PRESS, Lane.VISIT])


def test_a_backlog_of_presses_keeps_the_site_full_though_nobody_new_comes(
    line, settings, monkeypatch
):
    now = [0]
    monkeypatch.setattr(queueing, "time", type("Time", (), {"monotonic": lambda: now[0]}))

    async def scene():
        await line.join(Lane.PRESS)
        now[0] += queueing.PRESS_PATIENCE * settings.PAGE_WAIT_LIMIT + 1
        await line.drain()

    asyncio.run(scene())
    assert line.queue.is_full


def test_even_presses_have_a_bound(line, monkeypatch):
    monkeypatch.setattr(queueing, "MOST_WAITING", 2)

    async def scene():
        await line.join(*[Lane.PRESS] * 3)
        assert line.queue.is_full
        await line.drain()

    asyncio.run(scene())
    assert (len(line.served), len(line.refused)) == (2, 1)


@pytest.mark.parametrize("as_its_turn_comes", [False, True])
def test_a_browser_that_has_gone_holds_up_nobody(as_its_turn_comes, line):
    async def scene():
        gone = await line.join(Lane.PRESS)
        await line.join(Lane.PRESS)
        if as_its_turn_comes:
            await line.open()
        gone.cancel()
        await asyncio.sleep(0)
        await line.drain()

    asyncio.run(scene())
    assert (line.served, any(line.queue.lanes.values())) == ([Lane.PRESS], False)


def test_news_rests_while_others_are_served(line, monkeypatch):
    monkeypatch.setattr(waiting, "REST", 1e15)

    async def scene():
        first = await line.join(Lane.NEWS)
        await line.join(Lane.NEWS)
        await line.open()
        await first
        await (await line.join(Lane.VISIT, Lane.VISIT))
        assert len(line.queue.lanes[Lane.NEWS]) == 1

    asyncio.run(scene())
    assert line.served == [Lane.NEWS, Lane.VISIT, Lane.VISIT]


@pytest.mark.parametrize(
    ("method", "path", "headers", "lane"),
    [
        ("GET", "/", {}, Lane.VISIT),
        ("GET", "/", PAGE, Lane.VISIT),
        ("POST", "/new/", PAGE, Lane.PRESS),
        ("GET", "/r/ABCDEF/", PAGE, Lane.PRESS),
        ("GET", "/admin/status/", PAGE, Lane.PRESS),
        ("GET", "/words/en.js", PAGE | {"Accept": "*/*"}, Lane.PRESS),
        ("GET", "/metrics", {"Authorization": "Bearer x"}, Lane.PRESS),
        ("GET", "/", {"News": "calm"}, Lane.NEWS),
        ("GET", "/", {"News": "urgent"}, Lane.URGENT_NEWS),
        ("GET", "/", {"News": "nonsense"}, Lane.VISIT),
    ],
)
def test_the_lane_of_a_request(method, path, headers, lane):
    assert lane_of(RequestFactory().generic(method, path, headers=headers)) is lane


def test_turning_away_needs_no_database_and_logs_no_error(client, caplog):
    def ask(method="GET", **headers):
        return client.generic(method, "/", headers=headers, **{TURNED_AWAY: True})

    visit, news, form, press = ask(), ask(News="calm"), ask("POST"), ask("POST", hx_request="1")
    assert [each.status_code for each in (visit, news, form, press)] == [503, 204, 503, 503]
    assert ("The site is full" in visit.text, "<script" in visit.text) == (True, False)
    assert "Content-Security-Policy" in visit  # Or the worker would show the offline page.
    assert (visit["Refresh"], "Retry-After" in news) == (f"{visit['Retry-After']}; url=/", True)
    assert ("nothing was changed" in form.text, "Refresh" in form) == (True, False)
    assert press["Content-Type"].startswith("text/plain")
    assert not [each for each in caplog.records if each.levelname == "ERROR"]


@pytest.mark.parametrize(
    ("path", "query", "again"),
    [("/play/", "game=boink", "/play/?game=boink"), ("//example.org/", "", "/%2Fexample.org/")],
)
def test_a_visit_is_tried_again_at_its_own_address(path, query, again, client):
    answer = client.get("/", PATH_INFO=path, QUERY_STRING=query, **{TURNED_AWAY: True})
    assert answer["Refresh"].partition("; url=")[2] == again


def test_a_crowd_that_is_turned_away_comes_back_by_degrees_within_a_minute(rf, monkeypatch):
    now, middleware = [1000], turning_away.TurnedAwayMiddleware(lambda request: None)
    monkeypatch.setattr(turning_away, "monotonic", lambda: now[0])
    monkeypatch.setattr(turning_away, "randint", max)

    def wait(**headers):
        return int(middleware(rf.get("/", headers=headers, **{TURNED_AWAY: True}))["Retry-After"])

    waits = [wait() for _ in range(420)]
    assert (waits[0], waits[80], max(waits), wait(News="calm")) == (9, 19, 59, 9)
    now[0] += 60
    assert wait() == 9


def test_another_process_whose_pages_are_full_fills_the_site():
    capacity.report(capacity.Load("other", 0, 0, 0, 0, 0, time.time() + 600, pages_are_full=True))
    assert (capacity.is_full(), capacity.has_spare()) == (True, False)


def test_a_full_queue_is_known_everywhere_and_those_under_way_lose_nothing(
    site, mina, otto, settings, monkeypatch
):
    room, begun, release = table("boyo", mina, otto), threading.Event(), threading.Event()
    visitor, hers = Browser(site), Browser(site, f"sessionid={session_of(mina)}")

    def go(browser, path, form=None):
        return asyncio.run(browser.open(path, form))

    def hold_the_turn(user, former):
        begun.set()
        release.wait()
        return []

    monkeypatch.setattr(handler, "TURN_SECONDS", 600)
    monkeypatch.setattr(listing, "public_rooms", hold_the_turn)
    monkeypatch.setattr(page_queue, "_full_until", 0)  # It is put back for the next test.
    monkeypatch.setattr(queueing, "FULL_SECONDS", 600)
    monkeypatch.setattr("config.runtime.turning_away._ONWARD_SECONDS", 600)
    settings.PAGE_WAIT_LIMIT = 0
    redirected = Browser(site)
    assert asyncio.run(redirected.fetch("/learn")).status == 301
    with ThreadPoolExecutor() as others:
        try:
            others.submit(go, Browser(site), "/")
            assert begun.wait(30)
            assert go(visitor, "/learn/").says_full
            assert '"tables": "full"' in go(visitor, "/healthz").text
            assert "The site is full" in services.CHECK.look(None)[0].text
            until(lambda: any(load.pages_are_full for load in capacity.loads()))
            under_way = [
                others.submit(go, hers, room.get_absolute_url()),
                others.submit(go, Browser(site), "/new/", {"game": "boyo", "nickname": "Zed"}),
                others.submit(go, redirected, "/learn/"),
            ]
            until(lambda: len(page_queue.lanes[Lane.PRESS]) == 3)
        finally:
            release.set()
    assert [each.result().status for each in under_way] == [200] * 3
    assert Room.objects.filter(host__nickname="Zed").exists()


def test_what_a_request_held_is_freed_without_the_collector(site, monkeypatch):
    held, respond = [], handler.PacedHandler.get_response

    def note(self, request):
        response = respond(self, request)
        held.extend(map(weakref.ref, [request.resolver_match, response]))
        return response

    monkeypatch.setattr(handler.PacedHandler, "get_response", note)
    gc.disable()
    try:
        assert asyncio.run(Browser(site).open("/")).status == 200
        until(lambda: [each() for each in held] == [None, None])
    finally:
        gc.enable()
