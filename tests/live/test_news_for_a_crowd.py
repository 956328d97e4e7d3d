"""Each page that is told of something asks about it, so a crowd is told a few at a time."""

import asyncio

import pytest

from games import watches
from games.live import open_pages
from games.live.page import Page, Report

MOST = open_pages.TOLD_OF_ONE_THING


@pytest.fixture
def crowd(monkeypatch):
    class Crowd:
        stamp = "first"

        def __init__(self):
            self.pages, self.told = open_pages.OpenPages(), []

        def watch(self, token):
            async def send(text):
                self.told.append(page)

            page = Page(len(self.pages.pages) + 1, send)
            self.pages.hear(page, Report("/", [token], 0))

        def look(self):
            self.told = []
            asyncio.run(self.pages._look())
            return self.told

    async def stamps(watch, ids):
        return dict.fromkeys(ids, Crowd.stamp)

    monkeypatch.setattr(open_pages, "_stamps", stamps)
    return Crowd()


def test_all_who_watch_one_thing_are_told_over_several_looks(crowd):
    for _ in range(2 * MOST + 1):
        crowd.watch(watches.token("room", 1))
    assert [len(crowd.look()) for _ in range(4)] == [MOST, MOST, 1, 0]


def test_something_that_keeps_changing_leaves_no_page_behind(crowd):
    for _ in range(2 * MOST):
        crowd.watch(watches.token("room", 1))
    first = crowd.look()
    type(crowd).stamp = "second"
    assert len({*first, *crowd.look()}) == 2 * MOST


def test_news_of_their_own_reaches_everyone_at_once(crowd):
    for _ in range(2 * MOST):
        crowd.watch(watches.token("unread"))
    assert len(crowd.look()) == 2 * MOST
