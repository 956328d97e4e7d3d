"""What `watching.js` and `page_socket.js` do for one page."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from html import unescape
from random import uniform
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.bench.browser import Browser
from games.live.messages import PING
from games.live.page import LOOKING_SECONDS, PREFIX

CALM, URGENT = (100, 30), (10, 2)  # Seconds before a heartbeat, and at most between retries.

Element = dict[str, str]  # Its attributes.
# Asks the element's view what has changed. Gives any seconds after which it should ask again.
Ask = Callable[[Element], Awaitable[float | None]]

_WATCHER = re.compile(r'<\w+ ([^<>]*data-watch=(?:"[^"]*"|[^">])*)>')
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


class Watching:
    def __init__(self, browser: Browser, html: str) -> None:
        self._browser = browser
        self._stamps: dict[str, str] = {}
        self._watchers = [
            ({name: unescape(value) for name, value in _ATTRIBUTE.findall(tag)}, asyncio.Event())
            for tag in _WATCHER.findall(html)
        ]

    @property
    def report(self) -> str:
        tokens = list({element["data-watch"] for element, _news in self._watchers})
        path = self._browser.path.partition("?")[0]
        return PREFIX + json.dumps(
            {"path": path, "watches": tokens, "looking_for": LOOKING_SECONDS}
        )

    def hear(self, message: str) -> None:
        for token, stamp in json.loads(message.removeprefix(PREFIX)).items():
            for element, news in self._watchers:
                known = self._stamps.get(token, element.get("data-stamp"))
                if element["data-watch"] == token and stamp != known:
                    news.set()
            self._stamps[token] = stamp

    async def pass_on(self, ask: Ask) -> None:
        async def follow(element: Element, news: asyncio.Event) -> None:
            while await news.wait():
                news.clear()
                if seconds := await ask(element):
                    asyncio.get_running_loop().call_later(seconds * uniform(1, 1.5), news.set)

        async with asyncio.TaskGroup() as tasks:
            for element, news in self._watchers:
                if "data-badge" not in element:
                    tasks.create_task(follow(element, news))

    def ask_unprompted(self) -> None:
        for element, news in self._watchers:
            if "data-urgent" in element:
                news.set()

    async def hold_socket(self) -> None:
        is_urgent = any("data-urgent" in element for element, _news in self._watchers)
        (quiet, backoff), failures = URGENT if is_urgent else CALM, 0
        site: Any = self._browser.site
        while True:
            with suppress(OSError, WebSocketException):
                async with connect(
                    f"{site.replace('http', 'ws', 1)}/ws/page/",
                    origin=site,
                    additional_headers={"Cookie": self._browser.cookie},
                    proxy=None,
                    ping_interval=None,
                ) as socket:
                    await socket.send(self.report)
                    while True:
                        await socket.send(PING)
                        with suppress(TimeoutError):
                            while message := str(await asyncio.wait_for(socket.recv(), quiet)):
                                failures = 0
                                if message.startswith(PREFIX):
                                    self.hear(message)
            if failures:
                self.ask_unprompted()
            await asyncio.sleep(min(2**failures, backoff) * uniform(0.5, 1.5))
            failures += 1
