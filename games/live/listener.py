"""This process's one channel, which joins the group of each room that the process has open."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from games import broadcast

logger = logging.getLogger(__name__)

JOIN_SECONDS = 0.25


def _layer() -> Any:
    return get_channel_layer()


class Listener:
    """Nothing here raises. While the layer is down, tables rely on polling."""

    def __init__(self) -> None:
        self._channel: str | None = None
        self._joined: set[str] = set()

    async def listen(self, hear: Callable[[dict[str, Any]], None]) -> None:
        while True:
            try:
                self._channel, self._joined = await _layer().new_channel(), set()
                await self._join(broadcast.SITE_GROUP)
                while True:
                    hear(await _layer().receive(self._channel))
            except Exception as error:
                logger.warning("The channel layer is down, so tables rely on polling: %r", error)
                await asyncio.sleep(settings.TABLE_POLL_SECONDS)

    async def follow(self, room_ids: Iterable[int]) -> None:
        for room_id in room_ids:
            if not await self._join(broadcast.group_of(room_id)):
                return

    async def keep_only(self, room_ids: Iterable[int]) -> None:
        """Leave other rooms' groups, and join any that an outage kept us from."""
        wanted = {broadcast.SITE_GROUP, *map(broadcast.group_of, room_ids)}
        for group in wanted ^ self._joined:
            if not await (self._join if group in wanted else self._leave)(group):
                return

    async def _join(self, group: str) -> bool:
        if group not in self._joined and await self._ask("group_add", group):
            self._joined.add(group)
        return group in self._joined

    async def _leave(self, group: str) -> bool:
        self._joined.discard(group)
        return await self._ask("group_discard", group)

    async def _ask(self, action: str, group: str) -> bool:
        if self._channel is None:
            return False
        try:
            async with asyncio.timeout(JOIN_SECONDS):
                await getattr(_layer(), action)(group, self._channel)
        except Exception as error:  # Each layer has exceptions of its own.
            logger.warning("The channel layer did not answer %s: %r", action, error)
            return False
        return True
