"""The socket between an outside bot and its room."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.core.handlers.asgi import ASGIRequest

from config.runtime.server.close_codes import NOT_ALLOWED
from games import clock
from games.api.services import tokens
from games.api.sockets.json_socket import JsonSocket
from games.bots.protocol import NoView, Player, State, read_answer, state_of
from games.engine.acts import Act
from games.engine.moves import IllegalMove, MalformedMove, Move
from games.engine.table import Table
from games.live import database, driver, pacing
from games.live.messages import Click
from games.live.room import LiveRoom
from games.live.room_socket import RoomSocket
from games.live.spawn import spawn
from games.matches.services import log
from games.person import Person
from games.rooms.screens.room import Change
from games.rooms.services.snapshot import RoomSnapshot


def _players(people: Iterable[Person]) -> list[Player]:
    return [Player(each.name, each.is_bot) for each in people]


def _lobby(room: RoomSnapshot, user_id: int) -> State[NoView, Any]:
    seated = [person.user_id for person in room.seats.values()]
    return State(
        seat=seated.index(user_id) if user_id in seated else None,
        view=NoView(),
        game=room.game.key,
        options=dict(room.options),
        players=_players(room.seats.values()),
    )


class SeatSocket(JsonSocket, RoomSocket):
    NOT_LET_IN = "This socket is for a bot that is in the room, with its token."

    credential = tokens.BOT_TOKEN
    _sent: tuple[RoomSnapshot, Table] | None = None  # Where in a match the last state stood.
    _said: object = None  # What made the last state differ from others.

    def __init__(self) -> None:
        super().__init__()
        self._showing = asyncio.Lock()
        self._released = asyncio.Event()

    async def _greet(self, request: ASGIRequest) -> None:
        await self._queue_at_gate(tokens.digest_in(request))

    def enter(self, room: LiveRoom, user_id: int) -> bool:
        if has_entered := super().enter(room, user_id):
            spawn(self._attempt(self._take_seat_back(room)))
        return has_entered

    def _part(self) -> None:
        super()._part()
        self._released.set()

    # Moves

    async def _hear(self, text: str | None) -> None:
        if self._arrival:
            await self._arrival.wait()
        if self.room:
            await self._attempt(self._play(self.room, text))

    async def _play(self, room: LiveRoom, text: str | None) -> None:
        if text is None:
            raise MalformedMove("Send JSON as a text message, not a binary one.")
        answer, known = read_answer(text), room.snapshot
        match_id = known.match_id if answer.match == known.match_slug else None
        move = answer.move.made_by(known.game, known.seat_of(self.user_id) or 0)
        click = Click(match_id or 0, answer.seen, dict(move.as_json()))
        try:
            if match_id:
                await self._take_seat_back(room)
            room.try_click(self.user_id, click)  # So that a stale move holds up no later one.
            await self._keep_pace(room, move)
            if self.room:
                await room.click(self.user_id, click)
        except database.FAILURES:
            self._said = None  # It is asked again once the table can go on.
            raise

    async def _take_seat_back(self, room: LiveRoom) -> None:
        table, match_id = room.table, room.snapshot.match_id
        if table and match_id and room.snapshot.seat_of(self.user_id) in table.stand_ins:
            with suppress(IllegalMove):  # The match is over, or another socket was quicker.
                await room.click(self.user_id, Click(match_id, table.number, {"do": Act.BACK}))

    async def _keep_pace(self, room: LiveRoom, move: Move) -> None:
        """Hold the move for as long as one of our own bots would take over it."""
        table, seat, pace = room.table, move.seat, room.pace
        assert table is not None
        assert seat is not None
        tempo = room.snapshot.characters[seat].tempo
        due = table.entry.at + pace * pacing.delay(table, seat, move, tempo)
        if pace and due > clock.now() and self.room:
            self._released.clear()
            alarm = clock.get_clock().call_at(due, self._released.set)
            await self._released.wait()
            alarm.cancel()
        if pace != pacing.FOR_PEOPLE:
            await pacing.unwatched.wait()

    # States

    async def show(self, change: Change = Change.ANY) -> None:
        async with self._showing:
            if (room := self.room) is None:
                return
            known, table = room.snapshot, room.table
            may_stay = known.api and self.user_id in known.members
            try:
                # A bot is told how its match ended, even if the room closed with it.
                if may_stay or (self._sent and table and table.over):
                    self._end_wait()
                    await self._send_missed(known, table)
                    await self._send_state(known, table, self._seconds_left(room, known, table))
            except (*database.FAILURES, log.Unreadable):
                await self.dismiss()
            if not may_stay:
                await self.dismiss(NOT_ALLOWED)

    async def _send_missed(self, known: RoomSnapshot, table: Table | None) -> None:
        """When another process plays on past a round's end, this one can skip it in catching up."""
        if self._sent is None:
            return
        then, last = self._sent
        if table and known.match_id == then.match_id:
            then, rounds_before = known, len(table.match.shuffles) - 1
        else:
            rounds_before = 0 if last.over else last.match.rounds + 1
        if rounds_before > len(last.match.scores) and then.match_id:
            for end in await database.read(log.round_ends, then.match_id, last):
                if len(end.match.shuffles) <= rounds_before:
                    await self._send_state(then, end)

    async def _send_state(
        self, room: RoomSnapshot, table: Table | None, seconds_left: float | None = None
    ) -> None:
        if table is None:
            state = _lobby(room, self.user_id)
            said: object = state
        else:
            said = room.match_id, table.number, room.players
        if said == self._said:
            return
        if table is not None:
            sent = self._sent
            since = sent[1].number if sent and sent[0].match_id == room.match_id else 0
            seat, players = room.seat_of(self.user_id), _players(room.players)
            state = state_of(table, seat, since, room.match_slug, players, seconds_left)
        self._said, self._sent = said, (room, table) if table else None
        await self._ask(state)

    def _seconds_left(
        self, room: LiveRoom, known: RoomSnapshot, table: Table | None
    ) -> float | None:
        if table is None or table.paused:
            return None
        seat, due = known.seat_of(self.user_id), driver.deadline_of(table, room.pace)
        is_awaited = seat in table.waiting_for and seat not in table.stand_ins
        if seat is not None and table.match.in_round and is_awaited:
            due = driver.patience_ends(table, seat, room.running_since)
        return None if due is None else round(max(0, due - clock.now()), 1)
