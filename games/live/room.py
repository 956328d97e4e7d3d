"""One room as this process runs it. The database is the truth; this is a cache that checks."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from django.conf import settings
from msgspec.structs import replace

from config.runtime.server.close_codes import NOT_ALLOWED
from games import clock
from games.engine.acts import Act
from games.engine.moves import IllegalMove, Move
from games.engine.pace import DAY
from games.engine.table import Table
from games.engine.text import gettext_noop
from games.live import database, no_shows, pacing
from games.live.announcer import announcer
from games.live.attendance import Attendance, Connection, is_person
from games.live.driver import Driver
from games.live.messages import Click
from games.live.meter import meter
from games.live.seat_bot import Plan
from games.live.spawn import spawn
from games.live.writer import writer
from games.matches.services import log
from games.rooms.screens.room import Change
from games.rooms.services import membership, snapshot
from games.rooms.services.presence import AWAY_AFTER
from games.rooms.services.snapshot import RoomSnapshot

logger = logging.getLogger(__name__)

HOST_AWAY_SECONDS = 300
LONGEST_HOLIDAY = 30 * DAY
RECHECK_SECONDS = 2  # Between reloads for refused clicks, so that a stream of them costs little.
RENDER_BATCH = 10  # A full table's screens.
RENDER_SECONDS = 0.005  # Past those, a room lets other tables run this often.


class LiveRoom:
    def __init__(self, state: RoomSnapshot, table: Table | None, process_started: float) -> None:
        self.snapshot, self.table = state, table
        self.attendance = Attendance(clock.now())
        self.away: frozenset[int] = frozenset()
        self._process_started = process_started
        self._lock = asyncio.Lock()
        self._driver: Driver | None = None
        self._alarm: clock.Alarm | None = None
        self._owes_time = False  # Nobody could play for a while, so the deadline is unfair.
        self._stalled = False  # The table's own last move failed, and the next poll retries it.
        self._rechecked_at = float("-inf")
        self._stale: set[Change] = set()  # News that has yet to be read.
        self._is_refreshing = False
        self._woken_match: int | None = None
        self.is_unreadable = False

    @property
    def pace(self) -> float:
        return pacing.pace_of(self.snapshot, self.away)

    @property
    def running_since(self) -> float:
        return self._driver.began if self._driver else clock.now()

    @property
    def position(self) -> tuple[int, int]:
        return self.snapshot.version, self.table.number if self.table else 0

    @property
    def is_unattended(self) -> bool:
        """Whether its table runs even while none of its players is connected."""
        table = self.table
        return bool(table and not table.over and self._woken_match == self.snapshot.match_id)

    @property
    def is_in_use(self) -> bool:
        return bool(self.attendance.connections or self.attendance.just_left) or self.is_unattended

    # Coming and going

    def join(self, connection: Connection) -> None:
        if self._runs_for(connection) and not self._was_running():
            self._owes_time = True
        self.attendance.connections.append(connection)

    async def welcome(self, newcomers: Sequence[Connection]) -> None:
        self._plan()  # First, so that the clocks are running by the time that anyone sees them.
        if self.away != self._find_away():
            await self._changed()
        else:
            await self._show(newcomers)

    def part(self, connection: Connection) -> None:
        self.attendance.leave(connection, clock.now())
        self._plan()

    def _runs_for(self, connection: Connection) -> bool:
        """A watcher will do where only bots play, as a bot that has gone is not waited for."""
        room = self.snapshot
        only_bots = bool(room.outside_bots) and all(each.is_bot for each in room.players)
        return (only_bots and is_person(connection)) or room.seat_of(connection.user_id) is not None

    def _is_driven_here(self) -> bool:
        here = self.attendance.connections
        return any(self._runs_for(each) for each in here) or self.is_unattended

    def _was_running(self) -> bool:
        # A sighting from before this process started may be the last word of a killed server.
        recently = max(clock.now() - AWAY_AFTER, self._process_started)
        seen = (self.attendance.last_seen(p.user_id) for p in self.snapshot.players if p.user_id)
        return self._is_driven_here() or any(when >= recently for when in seen)

    async def poll(self, position: tuple[int, int]) -> None:
        """Make up for lost messages and failed writes, and notice who has gone."""
        if position != self.position:
            await self.refresh(only_chat=position[1] == self.position[1])
        if self._stalled or self.away != self._find_away():
            self._stalled = False
            await self._changed()
        while (table := self.table) and (seat := self._no_show()) is not None:
            await self._carry_out(Plan(0, Move(Act.STAND_IN, seat)), table)
        host = self._missed_host()
        people = (pk for pk, who in self.snapshot.members.items() if not who.is_outside_bot)
        present = frozenset(people) - self.away - self.snapshot.on_duty
        if host and present and self.attendance.absence(host, clock.now()) > self._patience(host):
            with suppress(*database.FAILURES):  # The next poll tries again.
                await database.write(
                    membership.replace_absent_host, self.snapshot.id, host, present
                )

    def _missed_host(self) -> int | None:
        """The host, if they are away. A slow room expects that, unless it seems to be for good."""
        host, table = self.snapshot.host_id, self.table
        if host is None or host not in self.away:
            return None
        if not self.snapshot.is_slow:
            return host
        if table is None:
            return None
        is_forgotten = table.paused and clock.now() - table.entry.at > LONGEST_HOLIDAY
        return host if is_forgotten or self.snapshot.seat_of(host) in table.stand_ins else None

    def _no_show(self) -> int | None:
        if self._stalled or not (self.away and self.table and self._driver):
            return None
        due = no_shows.seats(self.snapshot, self.table, self.attendance, self.away, clock.now())
        return next(due, None)

    def _patience(self, host: int) -> float:
        """Short for an heir who has not been seen since the room was handed to them."""
        since = self.snapshot.handed_over_at
        unseen = since is not None and self.attendance.last_seen(host) <= since
        return AWAY_AFTER if unseen else HOST_AWAY_SECONDS

    def needs_poll(self, position: tuple[int, int]) -> bool:
        away = self._find_away()
        unsettled = self._stalled or position != self.position or away != self.away
        is_missed = self._missed_host() is not None or self._no_show() is not None
        return self.is_in_use and (unsettled or is_missed)

    def _find_away(self) -> frozenset[int]:
        return self.attendance.away(self.snapshot.members, clock.now())

    # The move path

    async def click(self, user_id: int, click: Click) -> None:
        """Play a seat's own move, or raise `IllegalMove` or `MalformedMove`."""
        async with self._lock:
            for _ in range(log.ATTEMPTS):
                try:
                    return await self._commit(self.try_click(user_id, click))
                except IllegalMove:
                    if not await self._recheck():
                        raise
                except log.Conflict:
                    await self._catch_up()
        raise IllegalMove(gettext_noop("The table is busy. Try again."))

    def try_click(self, user_id: int, click: Click) -> Table:
        """The table as the click would leave it. Nothing is stored."""
        if (table := self.table) is None:
            raise IllegalMove(gettext_noop("No match is under way."))
        seat = self.snapshot.seat_of(user_id)
        if seat is None or user_id not in self.snapshot.members:
            raise IllegalMove(gettext_noop("You are watching this match, so you can’t play in it."))
        if click.match != self.snapshot.match_id:
            raise IllegalMove(gettext_noop("Too late: that match is over."))
        move = click.move_for(table.game, seat)
        table.check_click(move, click.seen)
        return table.play(move, clock.now())

    async def _recheck(self) -> bool:
        """Whether this copy was behind the database when it refused a click."""
        if time.monotonic() - self._rechecked_at < RECHECK_SECONDS:
            return False
        self._rechecked_at = time.monotonic()
        return await self._catch_up()

    async def _commit(self, after: Table) -> None:
        """Store, and only then show and announce."""
        match_id = self.snapshot.match_id
        assert match_id is not None
        try:
            await writer.store(match_id, after)
        except database.FAILURES:
            self.stall()
            raise
        self.table = after
        meter.moves += 1
        if after.entry.move.do == Act.WAKE:
            self._owes_time = False
        await self._changed(Change.MOVE if after.step and after.match.in_round else Change.ANY)
        if settings.REDIS_URL:  # Without it, news reaches no other process.
            announcer.announce(self.snapshot.id, after.number)
        if after.over:
            self.refresh_soon()  # For the new ratings.

    def stall(self) -> None:
        """The database is down. The next poll tries again, and gives the lost time back."""
        self._owes_time = self._stalled = True

    def refresh_soon(self, change: Change = Change.ANY) -> None:
        """News that comes while the room is being reloaded shares the next reload."""
        self._stale.add(change)
        if not self._is_refreshing:
            self._is_refreshing = True
            spawn(self._refresh_while_stale())

    async def _refresh_while_stale(self) -> None:
        try:
            while self._stale:
                only_chat, self._stale = self._stale == {Change.CHAT}, set()
                await self.refresh(only_chat=only_chat)
        finally:
            self._is_refreshing = False

    async def refresh(self, *, only_chat: bool = False) -> None:
        try:
            async with self._lock:
                if only_chat and (newer := await database.read(snapshot.read_chat, self.snapshot)):
                    self.snapshot = newer
                    await self._show(list(self.attendance.connections), Change.CHAT)
                else:
                    await self._catch_up()
        except database.FAILURES as error:
            logger.warning("A table could not be read, and waits for the next poll: %s", error)

    async def take_settings(self, old: RoomSnapshot, new: RoomSnapshot) -> None:
        """Go from one snapshot to the other, or read anew if the room itself has changed too."""
        async with self._lock:
            is_same = (old.version, old.concluded) == (new.version, new.concluded)
            if is_same and self.snapshot is old:
                self.snapshot = new
                await self._changed()
            else:  # With no version, nothing of this snapshot is taken to be current.
                self.snapshot = replace(self.snapshot, version=-1)
                await self._catch_up()

    async def _catch_up(self) -> bool:
        before, known = self.position, self.snapshot
        try:
            self.snapshot, self.table = await database.read(
                snapshot.read, self.snapshot.id, self.snapshot, self.table
            )
        except log.Unreadable:
            self.is_unreadable = True
            for connection in list(self.attendance.connections):
                await connection.dismiss(NOT_ALLOWED)  # Its page reloads, and says why.
            return False
        self.is_unreadable = False
        if self.position == before and self.snapshot is known:
            return False
        # Newcomers are on their way, even if their sockets aren't open yet.
        newcomers = self.snapshot.members.keys() - known.members
        self.attendance.learn(dict.fromkeys(newcomers, clock.now()))
        await self._changed()
        return True

    async def _changed(self, change: Change = Change.ANY) -> None:
        before, self.away = self.away, self._find_away()
        change = change if self.away == before else Change.ANY
        await self._show(list(self.attendance.connections), change)
        self._plan()

    @staticmethod
    async def _show(connections: Sequence[Connection], change: Change = Change.ANY) -> None:
        began = time.monotonic()
        for drawn, connection in enumerate(connections):
            if drawn >= RENDER_BATCH and time.monotonic() - began > RENDER_SECONDS:
                await asyncio.sleep(RENDER_SECONDS)
                began = time.monotonic()
            await connection.show(change)

    # Bots and timers

    def run_unattended(self) -> None:
        """Until this match is over."""
        if self.table and self.table.entry.at < self._process_started and not self._was_running():
            self._owes_time = True  # Nobody is charged for the time that a restart took.
        self._woken_match = self.snapshot.match_id
        self._plan()

    def _plan(self) -> None:
        """This process moves for a table only if a player is here, or the sweep has woken it."""
        if self._alarm:
            self._alarm.cancel()
        table = self.table
        if table is None or self._stalled or not self._is_driven_here():
            # Both refer back to this room, which would otherwise wait for the collector.
            self._driver = self._alarm = None
            return
        now = clock.now()
        self._driver = self._driver or Driver(self._plan, now)
        if plan := self._wake(table) or self._driver.plan(table, self.snapshot, now, self.pace):
            self._alarm = clock.get_clock().call_at(
                max(plan.due, now), lambda: spawn(self._carry_out(plan, table))
            )

    def _wake(self, table: Table) -> Plan | None:
        fresh = clock.now() + (table.allowance or 0)
        # At a slow table it is usual for nobody to be there.
        is_owed = self._owes_time and not table.is_slow
        if is_owed and table.deadline is not None and fresh > table.deadline + 1:
            return Plan(0, Move(Act.WAKE))
        self._owes_time = False
        return None

    async def _carry_out(self, plan: Plan, planned_on: Table) -> None:
        shuffle = log.next_shuffle(planned_on) if plan.move.do == Act.DEAL else None
        if self.pace != pacing.FOR_PEOPLE:
            await pacing.unwatched.wait()
        async with self._lock:
            # A plan holds only for the position that it was made in.
            if self.table is not planned_on or self._stalled:
                return
            at = max(clock.now(), plan.due)  # An alarm can ring a hair early.
            try:
                after = planned_on.play(plan.move, at, auto=plan.auto, shuffle=shuffle)
                try:
                    await self._commit(after)
                except log.Conflict:
                    self._stalled = not await self._catch_up()
            except database.FAILURES as error:
                logger.warning("Room %s is waiting for the database: %s", self.snapshot.code, error)
                self.stall()
            except Exception:
                self._stalled = True
                raise
