"""Lets sockets into their rooms, or turns them away."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from config.runtime.server.close_codes import NOT_ALLOWED, TOO_MANY_SOCKETS, TRY_AGAIN
from games.live import database
from games.live.attendance import Connection, by_credential
from games.live.room import LiveRoom
from games.rooms.services import entry

logger = logging.getLogger(__name__)

MAX_SOCKETS_PER_USER = 20

Opener = Callable[[list[int]], AbstractAsyncContextManager[dict[int, LiveRoom]]]


class Newcomer(Connection, Protocol):
    def belongs(self, room: LiveRoom, user_id: int) -> bool:
        """Whether the room, as it was last read, has a place for this socket."""

    def enter(self, room: LiveRoom, user_id: int) -> bool:
        """Take a place in the room. False if the socket has closed meanwhile."""


class Admission:
    def __init__(self, opened: Opener) -> None:
        self._opened = opened
        self.sockets: Counter[int] = Counter()  # By user id.
        self.entering: set[Newcomer] = set()  # Perhaps already identified, but not yet seated.

    async def admit(self, lot: list[Newcomer]) -> None:
        refusals = dict.fromkeys(lot, TRY_AGAIN)
        self.entering.update(lot)
        try:
            lines = defaultdict[int, dict[Newcomer, int]](dict)
            for credential, alike in by_credential(lot).items():
                wanted = {(each.code, each.session) for each in alike}
                passes = await database.read(entry.socket_passes, credential, wanted)
                for each in alike:
                    if ids := passes.get((each.code, each.session)):
                        lines[ids[0]][each] = ids[1]
                    else:
                        refusals[each] = NOT_ALLOWED
            async with self._opened(list(lines)) as rooms:
                for room_id, line in lines.items():
                    await self._seat(rooms.get(room_id), line, refusals)
        except database.FAILURES as error:
            logger.warning("Sockets were turned away, as the database is down: %s", error)
        finally:
            self.entering.difference_update(lot)
            for each, why in refusals.items():
                await each.dismiss(why)

    async def _seat(
        self, room: LiveRoom | None, line: dict[Newcomer, int], refusals: dict[Newcomer, int]
    ) -> None:
        if room is None or room.is_unreadable:
            refusals |= dict.fromkeys(line, NOT_ALLOWED)  # Their page reloads, and says why.
            return
        for each, user_id in line.items():
            if self.sockets[user_id] >= MAX_SOCKETS_PER_USER:
                refusals[each] = TOO_MANY_SOCKETS
            elif each.belongs(room, user_id) and each.enter(room, user_id):
                self.sockets[user_id] += 1
                del refusals[each]
        newcomers = [each for each in line if each not in refusals]
        try:
            await room.welcome(newcomers)
        except Exception:  # It must cost only its own room.
            logger.exception("Room %s can't be drawn.", room.snapshot.code)
            refusals |= dict.fromkeys(newcomers, TRY_AGAIN)

    def part(self, room: LiveRoom, connection: Connection) -> None:
        self.sockets[connection.user_id] -= 1
        if not self.sockets[connection.user_id]:
            del self.sockets[connection.user_id]
        room.part(connection)
