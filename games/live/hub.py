"""The rooms that this process is running, and the background work that keeps them current."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

from django.conf import settings

from config.runtime.hooks import Hook
from config.runtime.network import process_name
from config.runtime.page_queue import page_queue
from games import broadcast, capacity, clock, watches
from games.live import database, shared_presence
from games.live.admission import Admission
from games.live.attendance import Connection, by_credential
from games.live.gate import Gate
from games.live.listener import Listener
from games.live.meter import meter
from games.live.open_pages import OpenPages
from games.live.page_admission import PageAdmission
from games.live.page_presence import PagePresence
from games.live.room import LiveRoom
from games.live.site_changes import SiteChanges
from games.live.spawn import spawn
from games.live.writer import writer
from games.rooms.screens.room import Change
from games.rooms.services import snapshot

logger = logging.getLogger(__name__)

REFRESH_SECONDS = 2
POLLS_PER_SESSION_CHECK = 5

# Called on the event loop at each poll, and sooner when the site has news.
ON_POLL = Hook[Callable[[], None]]("on_poll")


class Hub:
    """One channel serves the whole process, so sockets cost the channel layer nothing."""

    def __init__(self) -> None:
        self.rooms: dict[int, LiveRoom] = {}
        self.admission = Admission(self.opened)
        self.gate = Gate(self.admission.admit)
        writer.gives_way = lambda: self.gate.is_crowded
        self.open_pages, self.page_admission = OpenPages(), PageAdmission()
        self._listener = Listener()
        self._site_changes = SiteChanges(lambda: self.rooms.values())
        self._opening: Counter[int] = Counter()  # By room id.
        self._changed_while_opening: set[int] = set()
        self._tasks: list[asyncio.Task[Any]] = []
        self._started_at = clock.now()
        self._polls = count()

    @property
    def is_running(self) -> bool:
        return bool(self._tasks)

    def start(self) -> None:
        broadcast.tables_loop, self._started_at = asyncio.get_running_loop(), clock.now()
        page_presence = PagePresence()
        self._tasks = [
            spawn(self._listener.listen(self._hear)),
            spawn(_repeat(self._poll)),
            spawn(_repeat(self._site_changes.apply)),
            spawn(_repeat(lambda: shared_presence.report(self.rooms))),
            spawn(meter.run()),
            spawn(self.open_pages.run()),
            spawn(_repeat(self.open_pages.poll)),
            spawn(_repeat(lambda: page_presence.report(self.open_pages.pages))),
            spawn(_repeat(self.page_admission.check_some)),
        ]

    async def stop(self) -> None:
        await self._listener.keep_only(())
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.rooms, self._tasks = {}, []

    async def wake(self, room_ids: list[int]) -> set[int]:
        """Run these rooms' tables unattended. Gives those that are too damaged to open."""
        asleep = [pk for pk in room_ids if not (pk in self.rooms and self.rooms[pk].is_unattended)]
        async with self.opened(asleep) as rooms:
            for room in rooms.values():
                room.run_unattended()
        return set(asleep) - rooms.keys()

    @property
    def connections(self) -> list[Connection]:
        return [
            connection for room in self.rooms.values() for connection in room.attendance.connections
        ]

    @asynccontextmanager
    async def opened(self, room_ids: list[int]) -> AsyncIterator[dict[int, LiveRoom]]:
        """The rooms, current and ready to be joined, without any that is damaged."""
        self._opening.update(room_ids)  # So that no poll closes them meanwhile.
        try:
            await self._listener.follow(room_ids)
            await self._refresh([pk for pk in room_ids if pk in self.rooms])
            if closed := [pk for pk in room_ids if pk not in self.rooms]:
                for room_id, read in (await database.read(snapshot.read_many, closed)).items():
                    self.rooms.setdefault(room_id, LiveRoom(*read, self._started_at))
            rooms = {pk: self.rooms[pk] for pk in room_ids if pk in self.rooms}
            for room_id in self._changed_while_opening & rooms.keys():
                rooms[room_id].refresh_soon()
            await shared_presence.read(rooms)
            yield rooms
        finally:
            self._opening -= Counter(room_ids)
            self._changed_while_opening &= self._opening.keys()

    async def _refresh(self, room_ids: list[int]) -> None:
        positions = await database.read(watches.positions, room_ids) if room_ids else {}
        behind = [self.rooms[pk] for pk, now in positions.items() if self.rooms[pk].position != now]
        if behind:  # A room that is waiting for a commit must not hold up the gate.
            await asyncio.wait([spawn(room.refresh()) for room in behind], timeout=REFRESH_SECONDS)

    # News from any process, this one included

    def _hear(self, message: dict[str, Any]) -> None:
        room = self.rooms.get(message.get("room", 0))
        match message["type"]:
            case "room_changed" if room:
                room.refresh_soon()
            case "said" if room:
                room.refresh_soon(Change.CHAT)
            case "moved" if room and message["number"] > room.position[1]:
                room.refresh_soon()
            case "room_changed" | "said" | "moved" if not room and message["room"] in self._opening:
                self._changed_while_opening.add(message["room"])
            case "many_moved":
                for room_id, number in message["moves"]:
                    self._hear({"type": "moved", "room": room_id, "number": number})
            case "watch_changed":
                self.open_pages.look_soon(message["watch"])
            case _ if "room" not in message:
                self._hear_of_site(message)

    def _hear_of_site(self, message: dict[str, Any]) -> None:
        _call_observers()
        match message["type"]:
            case "site_changed":
                spawn(self._site_changes.apply())
            case "session_ended":
                self._dismiss(lambda v: broadcast.session_digest(v.session) == message["session"])
                self.page_admission.dismiss(lambda v: v.session_digest == message["session"])
            case "user_signed_out":
                # Any socket that is on its way in may be theirs, and the others will try again.
                entering = self.admission.entering
                self._dismiss(lambda each: each in entering or each.user_id == message["user"])
                self.page_admission.dismiss_user(message["user"])
            case "user_banned":
                self.page_admission.dismiss_user(message["user"])

    def _dismiss(self, affected: Callable[[Connection], bool]) -> None:
        for connection in filter(affected, (*self.connections, *self.admission.entering)):
            spawn(connection.dismiss())

    # Polling, as news may be lost

    async def _poll(self) -> None:
        await asyncio.to_thread(capacity.report, self._load())
        _call_observers()
        self.rooms = {
            pk: room for pk, room in self.rooms.items() if room.is_in_use or pk in self._opening
        }
        await self._listener.keep_only([*self.rooms, *self._opening])
        try:
            await self._poll_rooms()
        except database.FAILURES:
            for room in self.rooms.values():
                room.stall()
            raise
        if next(self._polls) % POLLS_PER_SESSION_CHECK == 0:
            await self._dismiss_lapsed()

    async def _poll_rooms(self) -> None:
        await shared_presence.read(self.rooms)
        positions = await database.read(watches.positions, list(self.rooms)) if self.rooms else {}
        for room_id, position in positions.items():
            if (room := self.rooms.get(room_id)) and room.needs_poll(position):
                spawn(room.poll(position))

    def _load(self) -> capacity.Load:
        return capacity.Load(
            process=process_name(),
            tables=sum(bool(room.table and not room.table.over) for room in self.rooms.values()),
            sockets=self.admission.sockets.total(),
            waiting=self.gate.waiting,
            moves_per_second=meter.moves_per_second,
            lag=meter.lag,
            backlog=meter.backlog,
            moves=meter.moves,
            pages_are_full=page_queue.is_full,
            at=time.time(),
        )

    async def _dismiss_lapsed(self) -> None:
        for credential, alike in by_credential(self.connections).items():
            claims = {(each.user_id, each.session) for each in alike}
            lapsed = await database.read(credential.lapsed, claims)
            for each in alike:
                if (each.user_id, each.session) in lapsed:
                    spawn(each.dismiss())


def _call_observers() -> None:
    for observer in ON_POLL:
        asyncio.get_running_loop().call_soon(observer)  # Apart, so that its failure is its own.


async def _repeat(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await work()
        except database.FAILURES as error:
            logger.warning("The database is not answering: %s", error)
        except Exception:
            logger.exception("A poll of the tables failed.")
        await asyncio.sleep(settings.TABLE_POLL_SECONDS)


hub = Hub()
