"""The socket on which a bot waits to be invited, and the work that serves all of a process's."""

import asyncio
import logging
from collections import Counter
from typing import Any

from django.core.handlers.asgi import ASGIRequest

from config.runtime.server.close_codes import NOT_ALLOWED, TOO_MANY_SOCKETS
from games import clock
from games.api.services import invitations, online, tokens
from games.api.services.invitations import Invitation
from games.api.sockets.json_socket import JsonSocket
from games.catalog import GAMES
from games.live import database
from games.live.spawn import spawn
from games.rooms.services import presence

logger = logging.getLogger(__name__)

MOST_FOR_ONE_BOT = 5
MOST_SOCKETS = 2000
REST_SECONDS = 0.05  # However fast sockets come and go, they share one round of queries.
BAD_QUERY = 4400


class InvitationsSocket(JsonSocket):
    NOT_LET_IN = "This socket is for a bot, with its token."

    _is_open = False

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        """Put off until the bot is listed, so that it is online by the time that it knows."""

    async def open(self) -> None:
        if not self._is_open:
            self._is_open = True
            await super().accept()

    async def _greet(self, request: ASGIRequest) -> None:
        self.digest = tokens.digest_in(request)
        self._told: set[tuple[int, int]] = set()
        asked = ",".join(request.GET.getlist("ladder")).lower().replace(",", " ").split()
        self.places = online.places(asked)
        if request.GET.keys() - {"ladder"} or not GAMES.keys() >= set(asked):
            await self.open()
            await self._refuse(f"The only query here is ladder, as in ?ladder={','.join(GAMES)}.")
            await self.dismiss(BAD_QUERY)
        elif not dispatcher.add(self):
            await self.dismiss()

    async def _hear(self, text: str | None) -> None:
        await self._refuse("This socket only sends invitations. Moves go to a room's socket.")

    async def _close(self, code: int) -> None:
        await self.open()
        await super()._close(code)

    def _part(self) -> None:
        super()._part()
        dispatcher.remove(self)

    async def deliver(self, invitation: Invitation) -> None:
        if invitation.occasion not in self._told:
            self._told.add(invitation.occasion)
            await self._tell(invitation.message)


class Dispatcher:
    """News only makes it look sooner. The database says who is invited, and who may listen."""

    def __init__(self) -> None:
        self._sockets: dict[InvitationsSocket, None] = {}  # The oldest first.
        self._reported: set[presence.Attendee] = set()
        self._reported_at = 0.0
        self._is_due = self._is_running = False

    def add(self, socket: InvitationsSocket) -> bool:
        if has_room := len(self._sockets) < MOST_SOCKETS:
            self._sockets[socket] = None
            self.run_soon()
        return has_room

    def remove(self, socket: InvitationsSocket) -> None:
        if socket in self._sockets:
            del self._sockets[socket]
            self.run_soon()

    def run_soon(self) -> None:
        self._is_due = bool(self._sockets or self._reported or self._is_running)
        if self._is_due and not self._is_running:
            self._is_running = True
            spawn(self._run_while_due())

    async def _run_while_due(self) -> None:
        try:
            while self._is_due:
                self._is_due = False
                await self._attend()
                await asyncio.sleep(REST_SECONDS)
        except database.FAILURES as error:
            logger.warning("Invitations are waiting for the database: %s", error)
        finally:
            self._is_running = False

    async def _attend(self) -> None:
        listening = await self._check(list(self._sockets))
        await self._report({(place, pk) for each, pk in listening.items() for place in each.places})
        pending = await database.read(invitations.pending, set(listening.values()))
        for socket, bot_id in listening.items():
            if socket in self._sockets:
                await socket.open()
                for invitation in pending:
                    if invitation.bot_id == bot_id:
                        await socket.deliver(invitation)

    async def _check(self, sockets: list[InvitationsSocket]) -> dict[InvitationsSocket, int]:
        """Those that may stay, with their bots' ids."""
        bot_ids = await database.read(tokens.bot_ids_of, {each.digest for each in sockets})
        listening, counts = {}, Counter[str]()
        for socket in sockets:
            counts[socket.digest] += 1
            if socket.digest not in bot_ids:
                await socket.dismiss(NOT_ALLOWED)
            elif counts[socket.digest] > MOST_FOR_ONE_BOT:
                await socket.dismiss(TOO_MANY_SOCKETS)
            else:
                listening[socket] = bot_ids[socket.digest]
        return listening

    async def _report(self, here: set[presence.Attendee]) -> None:
        if here != self._reported or clock.now() - self._reported_at > online.RENEW_SECONDS:
            self._reported, self._reported_at = self._reported | here, float("-inf")  # If it fails.
            await database.report(presence.report, online.INVITATIONS, here)
            self._reported, self._reported_at = here, clock.now()


dispatcher = Dispatcher()
