"""HTTP with bounds. Twisted would read and parse any body, and buffer any answer."""

import asyncio
from io import BytesIO
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import WebRequest
from twisted.web.http import HTTPChannel, HTTPFactory

from config.runtime.body_limit import limit_for

LINGER_SECONDS = 10
STALLED_SECONDS = 60


class Request(WebRequest):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)  # Django does that.

    def process(self) -> Any:
        # The site has no use for these, and daphne fails on either if it isn't ASCII.
        for name in (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol"):
            self.requestHeaders.removeHeader(name)
        return super().process()


class BoundedChannel(HTTPChannel):
    """One connection."""

    transport: Any
    _path: Any
    _is_cut_short = False
    _drained: asyncio.Event | None = None

    def allHeadersReceived(self) -> None:
        self._limit = limit_for(unquote(self._path.partition(b"?")[0]))
        if self.length and self.length > self._limit:
            self.requests[-1].parseCookies()
            self._drop_body(self.length)
        else:
            super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self._is_cut_short:
            return
        super().rawDataReceived(data)
        if self.length is None and (size := self.requests[-1].content.tell()) > self._limit:
            self._drop_body(size)  # It came in chunks, with no length stated.
            self.allContentReceived()

    def _drop_body(self, size: int) -> None:
        """The request goes on with its size alone, and the site refuses it in its own words."""
        request = self.requests[-1]
        request.content = BytesIO()
        request.requestHeaders.setRawHeaders(b"Content-Length", [str(size)])
        request.setHeader(b"Connection", b"close")
        self._is_cut_short, self.persistent, self.length = True, False, 0

    def loseConnection(self) -> None:
        if self._is_cut_short:
            # A browser that is cut off while it sends shows its own error, and not our answer.
            self.callLater(LINGER_SECONDS, super().loseConnection)
        else:
            super().loseConnection()

    def pauseProducing(self) -> None:
        super().pauseProducing()
        self._drained = self._drained or asyncio.Event()

    def resumeProducing(self) -> None:
        super().resumeProducing()
        if self._drained:
            self._drained.set()
        self._drained = None

    async def drain(self) -> None:
        """Wait until the browser has taken what was written, or give up on it."""
        try:
            if self._drained:
                await asyncio.wait_for(self._drained.wait(), STALLED_SECONDS)
        except TimeoutError:
            self.transport.abortConnection()


class BoundedFactory(HTTPFactory):
    protocol: Any = BoundedChannel

    def __init__(self, server: object) -> None:
        super().__init__()
        self.server = server  # daphne's requests look for it here.

    def buildProtocol(self, addr: Any) -> Any:
        channel: Any = super().buildProtocol(addr)
        channel.requestFactory = Request
        return channel
