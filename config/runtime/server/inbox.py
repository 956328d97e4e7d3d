"""What a connection has sent and its application has yet to read."""

import asyncio
from typing import Any

Message = dict[str, Any]


class Inbox:
    """An `asyncio.Queue` for one reader. That takes 3 KB even when empty, for every socket."""

    def __init__(self) -> None:
        self._messages: list[Message] = []
        self._arrival: asyncio.Future[None] | None = None

    def put_nowait(self, message: Message) -> None:
        self._messages.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> Message:
        if not self._messages:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._messages.pop(0)
