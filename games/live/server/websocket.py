"""One socket's bytes: written at once, and never piled up for a peer that doesn't read."""

import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from games.live.throttle import Throttle

FRAME_SLACK = 1000  # Well past what the consumer closes a socket for.
PROOF_SECONDS = 30
SHORT_BYTES = 16  # As a heartbeat is.


class TableSocket(WebSocketProtocol):
    transport: Any
    CONFIG_ATTRS: list[str] = []

    @classmethod
    def configure(cls, factory: Any) -> None:
        """Once. autobahn would copy the settings to each socket, and format them for its log."""
        factory.protocol = cls
        for name in WebSocketProtocol.CONFIG_ATTRS:
            setattr(cls, name, getattr(factory, name))

    def connectionMade(self) -> None:
        super().connectionMade()
        self._frames = Throttle(FRAME_SLACK)
        self._asked_at = time.monotonic()
        self.transport.unregisterProducer()  # The HTTP connection that this one began as.
        self.transport.registerProducer(self, True)

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # autobahn would first format a debug line that nobody reads.

    def onFrameBegin(self) -> None:
        # The consumer never sees control frames, and sees others only once a whole read is parsed.
        super().onFrameBegin()
        if not self._frames.allows():
            self.dropConnection(abort=True)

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
        """Called when 64 KB wait beyond the system's buffer. A page reconnects and catches up."""
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass

    def check_timeouts(self) -> None:
        """daphne pings only silent sockets. One that talks must also show that it reads."""
        if time.monotonic() - self._asked_at > PROOF_SECONDS:
            self._asked_at, self.last_ping = time.monotonic(), 0
        if not self.autoPingPending:  # After a second ping, the first could never be answered.
            super().check_timeouts()
