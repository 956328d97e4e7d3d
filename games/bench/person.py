"""One of a crowd: a browser whose pages keep themselves current, and who plays at any table."""

import asyncio
import json
import re
from collections.abc import Coroutine
from contextlib import suppress
from html import unescape
from random import Random
from typing import Any
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed, WebSocketException

from config.runtime.server.close_codes import NOT_ALLOWED
from games.bench.browser import Browser, Form, Headers, Reply
from games.bench.load import CALL_RATE
from games.bench.tab import BACKOFF_SECONDS, Tab
from games.bench.watching import Element, Watching
from games.live.page import PREFIX

RETRY_SECONDS = 2
HTMX = {"HX-Request": "true"}

_HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')
_FETCHED = re.compile(r'hx-get="([^"]+)" hx-trigger="load')


def hidden_fields(html: str, element_id: str) -> Form:
    """Those that stand at the start of an element."""
    inside = html.partition(f'id="{element_id}"')[2].partition("</")[0]
    return dict(_HIDDEN.findall(inside))


class RoomTab(Tab):
    """A room's socket, which also carries the news of its page."""

    def __init__(self, browser: Browser, watching: Watching) -> None:
        self.has_frame = asyncio.Event()
        super().__init__(browser.site, browser.path, browser.cookie, self.has_frame.set)
        self._watching = watching
        self.to_fetch: set[str] = set()

    async def until_shut_out(self) -> None:
        while True:
            try:
                await self._stay_connected(heartbeat=True)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == NOT_ALLOWED:
                    return
            except (OSError, WebSocketException):
                pass
            self.live.clear()
            await asyncio.sleep(self._random.choice(BACKOFF_SECONDS))

    def _hear(self, frame: str) -> None:
        if frame.startswith(PREFIX):
            self._watching.hear(frame)
        else:
            self.to_fetch.update(_FETCHED.findall(frame))
            super()._hear(frame)


class Person:
    """A feature's strain says what they do first, and then has them `carry_on`."""

    think_seconds, call_rate = 2.0, CALL_RATE

    def __init__(self, site: str, cookie: str) -> None:
        self.browser, self.random = Browser(site, cookie), Random(cookie)
        self.page = ""
        self.parts: dict[str, str] = {}  # What has been swapped into the page, by element.
        self.tables: set[str] = set()  # Those whose socket has shown them a screen.
        self.was_told_full = False
        self.failures = 0

    async def open(self, path: str, form: Form | None = None) -> bool:
        """Whether they got there, and weren't told that the site is full."""
        reply = self._note(await self.browser.open(path, form))
        self.page, self.parts = reply.text, {}
        self._retry_after = float(reply.headers["Retry-After"] or RETRY_SECONDS)
        return reply.status == 200 and not reply.says_full

    async def insist(self, path: str) -> None:
        """As the page that says that the site is full does."""
        while not await self.open(path):  # noqa: ASYNC110
            await asyncio.sleep(self._retry_after)

    async def fetch(
        self, path: str, form: Form | None = None, headers: Headers | None = None
    ) -> Reply:
        reply = self._note(await self.browser.fetch(path, form, headers))
        if onward := reply.headers["HX-Redirect"]:
            self.go_on(onward)
        return reply

    def _note(self, reply: Reply) -> Reply:
        self.was_told_full |= reply.says_full
        self.failures += reply.status >= 400 and not reply.says_full
        return reply

    def shown(self, element_id: str) -> str:
        return self.parts.get(element_id, self.page)

    def go_on(self, path: str) -> None:
        with suppress(asyncio.InvalidStateError):  # They are leaving already.
            self._onward.set_result(path)

    async def carry_on(self) -> None:
        """Stay on the page, and follow wherever it leads, for ever."""
        while True:
            self._onward: asyncio.Future[str] = asyncio.get_running_loop().create_future()
            async with asyncio.TaskGroup() as tasks:
                running = [tasks.create_task(each) for each in self._scripts()]
                path = await self._onward
                for each in running:
                    each.cancel()
            await self.insist(path)

    def _scripts(self) -> list[Coroutine[Any, Any, None]]:
        watching = Watching(self.browser, self.page)
        if 'data-socket="' not in self.page:
            self.on_page(watching)
            return [watching.pass_on(self.ask), watching.hold_socket()]
        tab = RoomTab(self.browser, watching)
        return [watching.pass_on(self.ask), self._sit(tab), self._play(tab, watching)]

    def on_page(self, watching: Watching) -> None:
        """What a feature's own script does as a page loads."""

    def on_result(self) -> None:
        """What they do once their match is over."""

    async def ask(self, element: Element) -> float | None:
        name = element.get("id", "")
        if look := element.get("data-look"):
            query = {"besides": element.get("data-besides", "")}
            reply = await self.fetch(f"{look}?{urlencode(query)}")
        else:
            included = element.get("hx-include", "").removeprefix("#")
            query = hidden_fields(self.shown(name), included) if included else {}
            news = "urgent" if "data-urgent" in element else "calm"
            address = f"{element['hx-get']}?{urlencode(query)}"
            reply = await self.fetch(address, headers=HTMX | {"News": news})
        if reply.status == 200 and reply.text:
            self.parts[name] = reply.text
        return float(reply.headers["Retry-After"] or (RETRY_SECONDS if reply.status >= 500 else 0))

    async def _sit(self, tab: RoomTab) -> None:
        await tab.until_shut_out()
        self.go_on(self.browser.path)

    async def _play(self, tab: RoomTab, watching: Watching) -> None:
        await tab.live.wait()
        self.tables.add(self.browser.path)
        await tab.send(watching.report)
        fetched: set[str] = set()
        while await tab.has_frame.wait():
            tab.has_frame.clear()
            for path in tab.to_fetch - fetched:
                fetched.add(path)
                await self.fetch(unescape(path), headers=HTMX)
            if tab.screen.is_over:
                self.on_result()
            elif tab.screen.click(self.random):
                await asyncio.sleep(self.think_seconds * self.random.uniform(0.5, 1.5))
                if click := tab.screen.click(self.random, self.call_rate):
                    await tab.send(json.dumps(click))
