"""The rooms that this process is running, and the background work that keeps them current."""

import asyncio
import logging
from collections.abc import Callable
from itertools import count
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from games import clock
from games.live import database
from games.live.attendance import Connection
from games.live.room import LiveRoom
from games.live.tasks import spawn
from games.services import broadcast
from games.services.play import matches
from games.services.rooms import presence, sessions, snapshot

logger = logging.getLogger(__name__)

POLLS_PER_SESSION_CHECK = 5
POLLS_PER_SWEEP = 300


def _exchange(
    ours: dict[presence.Attendee, float], wanted: list[presence.Attendee]
) -> dict[presence.Attendee, float]:
    presence.publish(ours)
    return presence.last_seen(wanted)


class Hub:
    """One channel serves the whole process, so sockets cost the channel layer nothing."""

    def __init__(self) -> None:
        self.rooms: dict[int, LiveRoom] = {}
        self._tasks: list[asyncio.Task[Any]] = []
        self._started_at = clock.now()
        self._channel: str | None = None

    def start(self) -> None:
        """daphne has no start-up hook, so `serve` and the first socket both call this."""
        if not self._tasks:
            self._tasks = [spawn(self._listen()), spawn(self._poll_forever())]

    async def stop(self) -> None:
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.rooms.clear()
        self._started_at = clock.now()

    @property
    def connections(self) -> list[Connection]:
        return [
            connection for room in self.rooms.values() for connection in room.attendance.connections
        ]

    async def open(self, room_id: int) -> LiveRoom:
        """The room, current and ready to be joined."""
        self.start()
        if room := self.rooms.get(room_id):
            await room.refresh()
        else:
            room = LiveRoom(*await database.read(snapshot.read, room_id), self._started_at)
        await self._share_presence([room])
        # While we waited, another socket may have opened the room, or a poll dropped it.
        return self.rooms.setdefault(room_id, room)

    # News from any process, this one included

    async def _listen(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        while True:
            try:
                self._channel = await layer.new_channel()
                await layer.group_add(broadcast.GROUP, self._channel)
                while True:
                    self._hear(await layer.receive(self._channel))
            except Exception as error:
                logger.warning("The channel layer is down, so tables rely on polling: %r", error)
                await asyncio.sleep(settings.TABLE_POLL_SECONDS)

    def _hear(self, message: dict[str, Any]) -> None:
        room = self.rooms.get(message.get("room", 0))
        match message["type"]:
            case "room_changed" if room:
                spawn(self._unless_down(room.refresh))
            case "moved" if room and message["number"] > room.position[1]:
                spawn(self._unless_down(room.refresh))
            case "site_changed":
                for each in self.rooms.values():
                    spawn(self._unless_down(each.refresh))
            case "session_ended":
                self._dismiss(lambda v: broadcast.session_digest(v.session) == message["session"])
            case "user_signed_out":
                self._dismiss(lambda connection: connection.user_id == message["user"])

    def _dismiss(self, affected: Callable[[Connection], bool]) -> None:
        for connection in filter(affected, self.connections):
            spawn(connection.dismiss())

    # Polling, as news may be lost

    async def _poll_forever(self) -> None:
        for tick in count():
            try:
                await self._poll(tick)
            except database.FAILURES as error:
                logger.warning("The database is not answering: %s", error)
                for room in self.rooms.values():
                    room.note_outage()
            except Exception:
                logger.exception("A poll of the tables failed.")
            await asyncio.sleep(settings.TABLE_POLL_SECONDS)

    async def _poll(self, tick: int) -> None:
        rooms = list(self.rooms.values())
        await self._share_presence(rooms)
        self.rooms = {pk: room for pk, room in self.rooms.items() if room.attendance.connections}
        if self.rooms:
            positions = await database.read(snapshot.latest, list(self.rooms))
            for room_id, position in positions.items():
                if (room := self.rooms.get(room_id)) and room.needs_poll(position):
                    spawn(self._unless_down(room.poll, position))
        if tick % POLLS_PER_SESSION_CHECK == 0 and (connections := self.connections):
            claims = {(connection.user_id, connection.session) for connection in connections}
            lapsed = await database.read(sessions.lapsed, claims)
            self._dismiss(lambda connection: (connection.user_id, connection.session) in lapsed)
        if tick % POLLS_PER_SWEEP == 0:
            await database.read(matches.close_abandoned)
            await self._renew_membership()

    async def _renew_membership(self) -> None:
        """The in-memory layer forgets a group's members after a day."""
        if self._channel and (layer := get_channel_layer()):
            await layer.group_add(broadcast.GROUP, self._channel)

    async def _share_presence(self, rooms: list[LiveRoom]) -> None:
        now, wanted = clock.now(), []
        ours: dict[presence.Attendee, float] = {}
        for room in rooms:
            room_id, here = room.snapshot.id, room.attendance.connected
            ours |= {(room_id, pk): when for pk, when in room.attendance.report(now).items()}
            wanted += [(room_id, pk) for pk in room.snapshot.members if pk not in here]
        by_id = {room.snapshot.id: room for room in rooms}
        theirs = await asyncio.to_thread(_exchange, ours, wanted) if ours or wanted else {}
        for (room_id, user_id), when in theirs.items():
            by_id[room_id].attendance.learn({user_id: when})

    @staticmethod
    async def _unless_down(work: Callable[..., Any], *args: Any) -> None:
        try:
            await work(*args)
        except database.FAILURES as error:
            logger.warning("A table could not be read, and waits for the next poll: %s", error)


hub = Hub()
