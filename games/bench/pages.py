"""One person's requests for pages."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from typing import NamedTuple
from urllib.parse import urlencode

TOKEN = "a" * 32  # Django asks only that the cookie and the header agree.
_threads = ThreadPoolExecutor(64)


class Answer(NamedTuple):
    status: int
    location: str
    text: str


class Pages:
    def __init__(self, site: str, cookie: str = "") -> None:
        self._address = site.removeprefix("http://")
        self._headers = {
            "Cookie": f"csrftoken={TOKEN}; {cookie}",
            "X-CSRFToken": TOKEN,
            "Content-Type": "application/x-www-form-urlencoded",
        }

    async def get(self, path: str) -> Answer:
        return await self.send("GET", path)

    async def post(self, path: str, **form: object) -> Answer:
        return await self.send("POST", path, urlencode(form).encode())

    async def send(self, method: str, path: str, body: bytes | None = None) -> Answer:
        def exchange() -> Answer:
            with closing(self.begin(method, path, body)) as response:
                text = response.read().decode(errors="replace")
                return Answer(response.status, response.getheader("Location", ""), text)

        return await asyncio.get_running_loop().run_in_executor(_threads, exchange)

    def begin(self, method: str, path: str, body: bytes | None = None) -> HTTPResponse:
        link = HTTPConnection(self._address, timeout=120)
        link.request(method, path, body, self._headers | {"Connection": "close"})
        return link.getresponse()
