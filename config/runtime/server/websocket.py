"""One socket's bytes: read at a bounded rate, and never piled up for a peer that doesn't read."""

import asyncio
import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from config.runtime.server.close_codes import MESSAGE_TOO_LONG, TOO_MANY_MESSAGES
from config.runtime.server.throttle import IDLE, QUESTION, Throttle

FRAME_SLACK = 1000  # Well past what the consumer closes a socket for.
PROOF_SECONDS = 30
IDLE_PROOF_SECONDS = 50  # Proxies often close a socket that is silent for 60.
SHORT_BYTES = 100  # Heartbeats and refusals are not worth compressing.
LULL_SECONDS = 0.4
PARTING_SECONDS = 5
STALLED_SECONDS = 2


class TableSocket(WebSocketProtocol):
    transport: Any
    maxMessagePayloadSize: int  # noqa: N815
    _is_chatty = _is_overrun = _is_idle = False
    _drop: asyncio.TimerHandle | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self._frames = Throttle(FRAME_SLACK)
        self._human_pace = Throttle(share=0.25)
        self._asked_at = time.monotonic()
        self.transport.unregisterProducer()  # The HTTP connection that this one began as.
        self.transport.registerProducer(self, True)

    def onOpen(self) -> None:
        super().onOpen()
        # autobahn would keep the handshake for as long as the socket is open.
        self.http_headers.clear()
        self.http_request_data, self.http_response_data = b"", ""

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # autobahn would first colour a log line that nobody reads.
        if self._is_overrun:
            self.transport.pauseProducing()
        elif self._is_chatty and self.state == self.STATE_OPEN:
            # No person talks this fast. Its messages cost far less when read several at a time.
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(LULL_SECONDS, self.transport.resumeProducing)

    def onFrameBegin(self) -> None:
        # The consumer never sees control frames, and sees others only once a whole read is parsed.
        super().onFrameBegin()
        self._is_chatty = not self._human_pace.allows()
        if not self._frames.allows():
            self._overrun(TOO_MANY_MESSAGES)

    def _max_message_size_exceeded(self, msg_size: int, max_msg_size: int, reason: str) -> None:
        self._overrun(MESSAGE_TOO_LONG)

    def _overrun(self, code: int) -> None:
        """Nothing more is read. Dropping it at once would leave the sender with no reason."""
        if not self._is_overrun:
            self._is_overrun = self.failedByMe = True
            self.application_queue.put_nowait({"type": "websocket.overrun", "code": code})
            asyncio.get_running_loop().call_later(PARTING_SECONDS, self.dropConnection, True)

    def processData(self) -> bool:
        return not self._is_overrun and super().processData()

    def handle_reply(self, message: dict[str, Any]) -> None:
        self._is_idle = message.get(IDLE, self._is_idle)
        if QUESTION not in message:
            super().handle_reply(message)
            return
        self._frames.expect_answers()
        self._human_pace.expect_answers()
        # autobahn has one limit for both ways, and a bot's list of moves can be longer than it.
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().handle_reply(message)
        finally:
            self.maxMessagePayloadSize = limit

    def serverSend(self, content: Any, binary: bool = False) -> None:
        payload = content if binary else content.encode()
        self.sendMessage(payload, binary, doNotCompress=len(payload) < SHORT_BYTES)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Twisted would wait for the loop's next turn, when every seat's frame has been built."""
        transport, sent = self.transport, 0
        if transport.connected and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
        if sent != len(data):
            transport.write(data[sent:] if isinstance(sent, int) else data)

    def pauseProducing(self) -> None:
        """Called while 64 KB wait to be sent. A page that is dropped reconnects and catches up."""
        loop = asyncio.get_running_loop()
        self._drop = self._drop or loop.call_later(STALLED_SECONDS, self.dropConnection, True)

    def resumeProducing(self) -> None:
        if self._drop:
            self._drop.cancel()
        self._drop = None

    def stopProducing(self) -> None:
        pass

    def check_timeouts(self) -> None:
        """daphne pings only silent sockets. One that talks must also show that it reads."""
        seconds = IDLE_PROOF_SECONDS if self._is_idle else PROOF_SECONDS
        if time.monotonic() - self._asked_at > seconds:
            self._asked_at, self.last_ping = time.monotonic(), 0
        elif self._is_idle:  # There may be thousands, and pings are most of what they cost.
            return
        if not self.autoPingPending:  # After a second ping, the first could never be answered.
            super().check_timeouts()
