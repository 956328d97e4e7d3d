"""Lets pages' sockets in, within limits of their own, and shows out those whose session ends."""

from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from typing import Protocol

from config.runtime import open_files
from config.runtime.server.close_codes import TOO_MANY_SOCKETS, TRY_AGAIN
from games.live import database
from games.live.spawn import spawn
from games.rooms.services import sessions

MOST_SOCKETS = 5000
MOST_FOR_A_USER = 20
MOST_FOR_VISITORS = 1000
MOST_ENTERING = 100
CHECKED_IN_A_POLL = 50  # Reading a session is slow, and news of its end is seldom lost.


class Holder(Protocol):
    session: str
    session_digest: str
    user_id: int | None

    async def dismiss(self, code: int = TRY_AGAIN) -> None: ...


class PageAdmission:
    def __init__(self) -> None:
        self.sockets: dict[Holder, None] = {}  # The longest unchecked first.
        self._entering: set[Holder] = set()
        self._by_user = defaultdict[int | None, list[Holder]](list)  # The oldest first.

    async def admit(self, socket: Holder) -> bool:
        """Find whose it is. Half of the process's files are always left to tables and requests."""
        most = min(MOST_SOCKETS, open_files.limit() // 2)
        if len(self.sockets) >= most or len(self._entering) >= MOST_ENTERING:
            return False
        self.sockets[socket] = None
        self._entering.add(socket)
        try:
            if socket.session:
                socket.user_id = await database.pages(sessions.user_id_of, socket.session)
        except database.FAILURES:
            return False
        finally:
            self._entering.discard(socket)
        if socket not in self.sockets:  # It was dismissed meanwhile.
            return False
        (theirs := self._by_user[socket.user_id]).append(socket)
        if socket.user_id is None:
            return len(theirs) <= MOST_FOR_VISITORS
        if len(theirs) > MOST_FOR_A_USER:  # The newest is the one that they are using.
            await theirs[0].dismiss(TOO_MANY_SOCKETS)
        return True

    def part(self, socket: Holder) -> None:
        self.sockets.pop(socket, None)
        if socket in (theirs := self._by_user[socket.user_id]):
            theirs.remove(socket)
        if not theirs:
            del self._by_user[socket.user_id]

    def dismiss(self, affected: Callable[[Holder], bool]) -> None:
        """Each tries again, as whoever its browser now is."""
        for socket in filter(affected, self.sockets):
            spawn(socket.dismiss())

    def dismiss_user(self, user_id: int) -> None:
        self.dismiss(lambda each: each.user_id == user_id or each in self._entering)

    async def check_some(self) -> None:
        turn = list(islice(self.sockets, CHECKED_IN_A_POLL))
        for socket in turn:
            self.sockets[socket] = self.sockets.pop(socket)
        claims = {(each.user_id, each.session) for each in turn if each.user_id}
        if claims and (lapsed := await database.pages(sessions.lapsed, claims)):
            self.dismiss(lambda each: (each.user_id, each.session) in lapsed)
