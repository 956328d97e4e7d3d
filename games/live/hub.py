"""The rooms that this process is running, and the background work that keeps them current."""

import asyncio
import logging
import os
import socket
import time
from collections import Counter
from collections.abc import Callable
from itertools import count
from typing import Any

from django.conf import settings

from games import clock
from games.live import database
from games.live.attendance import Connection
from games.live.close_codes import NOT_ALLOWED, TOO_MANY_SOCKETS, TRY_AGAIN
from games.live.gate import Gate
from games.live.listener import Listener
from games.live.meter import meter
from games.live.room import LiveRoom
from games.live.tasks import spawn
from games.services import broadcast, capacity, jobs
from games.services.play import log, matches
from games.services.rooms import entry, presence, sessions, snapshot

logger = logging.getLogger(__name__)

MAX_SOCKETS_PER_USER = 20
REFRESH_SECONDS = 2
POLLS_PER_SESSION_CHECK = 5
POLLS_PER_SWEEP = 300


def _exchange(
    ours: dict[presence.Attendee, float], wanted: list[presence.Attendee]
) -> dict[presence.Attendee, float]:
    presence.publish(ours)
    return presence.last_seen(wanted)


def _identify(code: str, keys: set[str]) -> tuple[int | None, dict[str, int]]:
    """The room's id, and who is behind each session that may enter it."""
    users = {key: sessions.user_id_of(key) for key in keys}
    rooms = entry.room_to_join(code, set(users.values()))
    return next(iter(rooms.values()), None), {k: pk for k, pk in users.items() if pk in rooms}


class Hub:
    """One channel serves the whole process, so sockets cost the channel layer nothing."""

    def __init__(self) -> None:
        self.rooms: dict[int, LiveRoom] = {}
        self.gate = Gate(self._admit)
        self._listener = Listener()
        self._sockets: Counter[int] = Counter()  # By user id.
        self._opening: list[int] = []
        self._tasks: list[asyncio.Task[Any]] = []
        self._started_at = clock.now()

    def start(self) -> None:
        """daphne has no start-up hook, so `serve` and the first socket both call this."""
        if not self._tasks:
            broadcast.tables_loop = asyncio.get_running_loop()
            work = self._listener.listen(self._hear), self._poll_forever(), meter.run()
            self._tasks = [spawn(each) for each in work]

    async def stop(self) -> None:
        tasks, self._tasks, broadcast.tables_loop = self._tasks, [], None
        await self._listener.keep_only(())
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

    # Coming and going

    async def _admit(self, code: str, line: list[Connection]) -> None:
        refusals = dict.fromkeys(line, TRY_AGAIN)
        try:
            room_id, users = await database.read(_identify, code, {each.session for each in line})
            refusals |= {each: NOT_ALLOWED for each in line if each.session not in users}
            if room_id is None:
                return
            room = await self._open(room_id)
            for each in line:
                if user_id := users.get(each.session):
                    if self._sockets[user_id] >= MAX_SOCKETS_PER_USER:
                        refusals[each] = TOO_MANY_SOCKETS
                    elif user_id in room.snapshot.members and each.enter(room, user_id):
                        self._sockets[user_id] += 1
                        del refusals[each]
            await room.welcome([each for each in line if each not in refusals])
        except database.FAILURES as error:
            logger.warning("Sockets were turned away, as the database is down: %s", error)
        except log.Unreadable:
            refusals = dict.fromkeys(line, NOT_ALLOWED)  # Their page reloads, and says why.
        finally:
            for each, why in refusals.items():
                await each.dismiss(why)

    def part(self, room: LiveRoom, connection: Connection) -> None:
        self._sockets[connection.user_id] -= 1
        if not self._sockets[connection.user_id]:
            del self._sockets[connection.user_id]
        room.part(connection)

    async def _open(self, room_id: int) -> LiveRoom:
        """The room, current and ready to be joined."""
        self._opening.append(room_id)  # So that no poll closes it meanwhile.
        try:
            await self._listener.follow(room_id)
            if room := self.rooms.get(room_id):
                # A room that is waiting for a commit must not hold up the gate.
                await asyncio.wait([spawn(room.refresh())], timeout=REFRESH_SECONDS)
                if room.is_unreadable:
                    raise log.Unreadable
            else:
                room = LiveRoom(*await database.read(snapshot.read, room_id), self._started_at)
            await self._share_presence([room])
            return self.rooms.setdefault(room_id, room)
        finally:
            self._opening.remove(room_id)

    # News from any process, this one included

    def _hear(self, message: dict[str, Any]) -> None:
        room = self.rooms.get(message.get("room", 0))
        match message["type"]:
            case "room_changed" if room:
                room.refresh_soon()
            case "moved" if room and message["number"] > room.position[1]:
                room.refresh_soon()
            case "site_changed":
                for each in self.rooms.values():
                    each.refresh_soon()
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
        await asyncio.to_thread(capacity.report, self._load())
        await self._share_presence(list(self.rooms.values()))
        self.rooms = {
            pk: room
            for pk, room in self.rooms.items()
            if room.attendance.connections or pk in self._opening
        }
        await self._listener.keep_only([*self.rooms, *self._opening])
        if self.rooms:
            positions = await database.read(snapshot.latest, list(self.rooms))
            for room_id, position in positions.items():
                if (room := self.rooms.get(room_id)) and room.needs_poll(position):
                    spawn(room.poll(position))
        if tick % POLLS_PER_SESSION_CHECK == 0:
            await self._dismiss_lapsed()
            await database.read(jobs.resume_orphans)
        if tick % POLLS_PER_SWEEP == 0:
            await database.read(matches.close_abandoned)
            await self._listener.renew()

    def _load(self) -> capacity.Load:
        return capacity.Load(
            process=f"{socket.gethostname()}:{os.getpid()}",
            tables=sum(bool(room.table and not room.table.over) for room in self.rooms.values()),
            sockets=self._sockets.total(),
            waiting=self.gate.waiting,
            moves_per_second=meter.moves_per_second,
            lag=meter.lag,
            at=time.time(),
        )

    async def _dismiss_lapsed(self) -> None:
        if claims := {(each.user_id, each.session) for each in self.connections}:
            lapsed = await database.read(sessions.lapsed, claims)
            self._dismiss(lambda connection: (connection.user_id, connection.session) in lapsed)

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


hub = Hub()
