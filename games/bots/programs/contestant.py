"""A program in the arena. A table follows the match, and tells it what a socket would."""

from random import Random
from typing import Any, Self

import msgspec

from games.bots.programs.process import Fault, Process
from games.bots.protocol import Answer, Player, read_line, state_of
from games.engine.acts import Act, Entry
from games.engine.match import Match
from games.engine.moves import Event, IllegalMove, MalformedMove, Move
from games.engine.table import Table

ANSWER_SECONDS = 10


class ProgramFailed(Exception):
    """The message is a whole report."""


class Program:
    """A contestant. Each seat that it holds in a match has a process to itself."""

    def __init__(self, command: str, seconds: float = ANSWER_SECONDS) -> None:
        self._command, self._seconds = command, seconds
        self._seats: list[_Seat] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for each in self._seats:
            each.process.close()

    def __call__(self, dealt: Match, seat: int) -> "_Seat":
        holders = (each for each in self._seats if each.seat == seat)
        idle = (each for each in self._seats if each.seat is None)
        if (found := next(holders, None) or next(idle, None)) is None:
            self._seats.append(found := _Seat(self._command, self._seconds))
        found.begin_round(dealt, seat)
        return found


class _Seat:
    """One process, as the arena's `Bot`. It is asked after every move."""

    seat: int | None = None  # None between matches.
    _table: Table
    _move: Move | None = None

    def __init__(self, command: str, seconds: float) -> None:
        self._command, self._seconds, self._matches = command, seconds, 0
        try:
            self.process = Process(command)
        except Fault as fault:
            raise ProgramFailed(f"cmd:{command} failed. {fault}") from None

    def begin_round(self, dealt: Match, seat: int) -> None:
        number = self._table.number if dealt.scores else 0
        self._matches += not dealt.scores
        self.seat = seat
        self._ask(Table(dealt, entry=Entry(number + 1, Move(Act.DEAL), 0)), seat)

    def witness(self, event: Event) -> None:
        assert self.seat is not None
        table = self._table
        is_forced = event.move == table.game.table_rules.forced_move(table.match.state)
        self._ask(table.replay(Entry(table.number + 1, event.move, 0, is_forced)), self.seat)
        if self._table.over:
            self.seat = None

    def choose(self, view: Any, random: Random) -> Move | None:
        return self._move

    quick = choose

    def needs_search(self, view: Any) -> bool:
        return False

    def _ask(self, table: Table, seat: int) -> None:
        self._table, key = table, str(self._matches)
        players = [Player(f"Seat {each}", bot=True) for each in range(table.match.seats)]
        state = state_of(table, seat, table.number - 1, key, players, self._seconds)
        sent = msgspec.json.encode(state)
        try:
            self._move = self._move_in(self.process.ask(sent, self._seconds), seat, key)
            if state.waiting and self._move is None:
                raise Fault('It answered null, but "waiting" is true, so it has to move.')
        except Fault as fault:
            where = f"in seat {seat} of its match {key}, at this state"
            raise ProgramFailed(
                f"cmd:{self._command} failed {where}:\n{sent.decode()}\n{fault}"
            ) from None

    def _move_in(self, line: bytes, seat: int, key: str) -> Move | None:
        table, shown = self._table, repr(line.decode(errors="replace").strip()[:200])
        try:
            if (answer := read_line(line)) is None:
                return None
            if isinstance(answer, Answer):
                if (answer.match, answer.seen) != (key, table.number):
                    raise Fault(f"It answered {shown}, which is for another state.")
                answer = answer.move
            move = answer.made_by(table.game, seat)
            table.play(move, 0)
        except (IllegalMove, MalformedMove) as error:
            raise Fault(f"It answered {shown}. {error}") from None
        return move
