"""Pages that are left open, each with the socket and heartbeat of `page_socket.js`."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import cycle
from typing import Any

from websockets.asyncio.client import connect

from games.bench.pages import Pages
from games.bench.servers import Site
from games.live.messages import PING, PONG
from games.live.page import PREFIX

PATH = "/learn/"
QUIET_SECONDS = 100
PATIENCE_SECONDS = 60


class OpenPage:
    def __init__(self) -> None:
        self.is_open, self.has_news = asyncio.Event(), asyncio.Event()

    async def run(self, site: Any, cookie: str, tokens: list[str]) -> None:
        async with connect(
            f"{site.replace('http', 'ws', 1)}/ws/page/",
            origin=site,
            additional_headers={"Cookie": cookie},
            proxy=None,
            ping_interval=None,
        ) as socket:
            report = {"path": PATH, "watches": tokens, "looking_for": 0}
            await socket.send(PREFIX + json.dumps(report))
            await socket.send(PING)
            while True:
                try:
                    message = str(await asyncio.wait_for(socket.recv(), QUIET_SECONDS))
                except TimeoutError:
                    await socket.send(PING)
                    continue
                self.is_open.set()
                if message != PONG and any(json.loads(message.removeprefix(PREFIX)).values()):
                    self.has_news.set()


@asynccontextmanager
async def left_open(site: Site, cookies: Sequence[str]) -> AsyncIterator[list[OpenPage]]:
    """Each watches what a plain page does. If one loses its socket, the run fails."""
    html = (await Pages(site.urls[0], cookies[0]).get(PATH)).text
    tokens = re.findall(r'data-watch="([^"]+)"', html)
    pages, running = [OpenPage() for _ in cookies], []
    async with asyncio.TaskGroup() as tasks:
        for page, url, cookie in zip(pages, cycle(site.urls), cookies):
            running.append(tasks.create_task(page.run(url, cookie, tokens)))
            await asyncio.wait_for(page.is_open.wait(), PATIENCE_SECONDS)
        yield pages
        for task in running:  # One after another, as they came.
            task.cancel()
            await asyncio.wait([task])
