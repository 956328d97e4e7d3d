"""The server that `serve` runs."""

import asyncio
import socket
from collections.abc import Callable
from functools import partial
from typing import Any

from channels.routing import get_default_application
from daphne.server import Server, twisted_loop

from config.runtime.origin import LAN_URL
from config.runtime.server.compression import offer_compression
from config.runtime.server.http import BoundedFactory
from config.runtime.server.inbox import Inbox
from config.runtime.server.websocket import TableSocket

MAX_FRAME_BYTES = 4096  # Checked on the way in.
MAX_MESSAGE_BYTES = 256 * 1024  # Checked both ways, so it must hold a whole board.


class TableServer(Server):
    """Serves on a socket that is already bound, so that a busy port is found before start-up."""

    def __init__(
        self,
        listener: socket.socket,
        *,
        lan_url: str | None = None,
        on_ready: Callable[[], object] | None = None,
        signal_handlers: bool = True,
    ) -> None:
        self._listener, self._lan_url, self._on_ready = listener, lan_url, on_ready
        super().__init__(
            get_default_application(),
            endpoints=["adopted"],
            signal_handlers=signal_handlers,
            ready_callable=self._listen,
            # A page sends its own heartbeat. These pings find tabs that have stopped running.
            ping_interval=8,
            ping_timeout=5,
            websocket_timeout=-1,
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
        )
        self.endpoints = []

    def _listen(self) -> None:
        from twisted.internet import reactor  # Importing daphne has chosen which one.

        self.ws_factory.autoPingRestartOnAnyTraffic = False
        offer_compression(self.ws_factory)
        self.ws_factory.protocol = TableSocket
        self._listener.setblocking(False)
        # Small frames follow each other closely, and must not wait for an acknowledgement.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, BoundedFactory(self)
        )
        self._listener.close()
        if self._on_ready:
            self.loop.call_soon(self._on_ready)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Inbox:
        inbox, scope["asgi"] = Inbox(), {"version": "3.0"}
        if self._lan_url:
            scope[LAN_URL] = self._lan_url
        running = self.application(scope, inbox.get, partial(self.handle_reply, protocol))
        self.connections[protocol]["application_instance"] = asyncio.ensure_future(running)
        return inbox

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body") and (channel := getattr(protocol, "channel", None)):
            await channel.drain()

    @property
    def loop(self) -> asyncio.AbstractEventLoop:
        return twisted_loop
