"""A browser's requests, with its cookies and the headers that the site goes by."""

import asyncio
from contextlib import closing
from http.client import HTTPMessage, HTTPResponse
from http.cookies import SimpleCookie
from io import BytesIO
from math import inf
from time import monotonic
from types import SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from games.bench.pages import TOKEN

Form = dict[str, str]
Headers = dict[str, str]


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str

    @property
    def says_full(self) -> bool:
        return "The site is full" in self.text


class Browser:
    def __init__(self, site: str, cookie: str = "") -> None:
        self.site, self.path = site, ""  # Of the page that it shows.
        self.requests = 0
        self._cookies: dict[str, tuple[str, float]] = {}  # With when each runs out.
        self._keep(f"csrftoken={TOKEN}; {cookie}")

    @property
    def cookie(self) -> str:
        fresh = (
            (name, value) for name, (value, ends) in self._cookies.items() if monotonic() < ends
        )
        return "; ".join(f"{name}={value}" for name, value in fresh)

    async def open(self, path: str, form: Form | None = None) -> Reply:
        """Follow a link or send a form, and then any redirects."""
        reply = await self.fetch(path, form, {"Accept": "text/html"})
        if onward := reply.headers["Location"]:
            return await self.open(onward)
        self.path = path
        return reply

    async def fetch(
        self, path: str, form: Form | None = None, headers: Headers | None = None
    ) -> Reply:
        address, body = urlsplit(self.site), urlencode(form or {})
        sent = {"Host": address.netloc, "Connection": "close", "Cookie": self.cookie}
        if self.path:
            sent["Referer"] = self.site + self.path
        if form is not None:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
            sent |= {"Content-Length": str(len(body)), "X-CSRFToken": self._cookies["csrftoken"][0]}
        lines = [f"{'GET' if form is None else 'POST'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in (sent | (headers or {})).items()]
        self.requests += 1
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        with closing(writer):
            writer.write("\r\n".join([*lines, "", body]).encode())
            reply = _parse(await reader.read())
        for each in reply.headers.get_all("Set-Cookie", ()):
            self._keep(each)
        return reply

    def _keep(self, cookies: str) -> None:
        for name, each in SimpleCookie(cookies).items():
            self._cookies[name] = each.coded_value, monotonic() + float(each["max-age"] or inf)


def _parse(received: bytes) -> Reply:
    socket: Any = SimpleNamespace(makefile=lambda mode: BytesIO(received))
    response = HTTPResponse(socket)
    response.begin()
    return Reply(response.status, response.headers, response.read().decode(errors="replace"))
