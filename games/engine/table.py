"""A live table, folded from its log: the match, and the deadlines, pauses and stand-ins around it.

Every entry gives a new `Table` that links to the one before it, back to the round's deal. So a
move can be tried before it is stored, and a click can be judged by the screen it was made on.
"""

from collections.abc import Iterator, Set
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.engine import pace
from games.engine.acts import ACTS, Act, Entry, Moment
from games.engine.game import AnyGame
from games.engine.match import Match
from games.engine.moves import IllegalMove, Move, Step
from games.engine.outcome import MoveCounts, Outcome, Stakes
from games.engine.shuffle import Shuffle
from games.engine.text import gettext_noop

SCORES_SECONDS = 20
SLOW_SCORES_SECONDS = 10  # For whoever happens to be there. Nobody is waited for.


class RepeatedMove(IllegalMove):
    """The seat sent a move twice, as in a double click. The player is shown no error."""


class Table(Struct, frozen=True, eq=False):
    match: Match
    timer: int = 0  # Seconds for a turn; 0 for no limit.
    bots: frozenset[int] = frozenset()
    stakes: Stakes = Stakes()
    move_counts: MoveCounts = MoveCounts()
    script: tuple[Move, ...] = ()  # What is left of a lesson.
    seed: str = ""  # Fixes every deal, in a match that is played at other tables too.
    entry: Entry = Entry(0, Move(""), 0)
    step: Step[Any, Any] | None = None  # What came of `entry`, if it was a move of the game.
    before: "Table | None" = None
    paused: bool = False
    time_left: float | None = None  # Kept during a pause.
    awaits_press: bool = False  # Unlike a pause, it leaves the players free to move.
    closed: bool = False
    stand_ins: frozenset[int] = frozenset()
    continued: frozenset[int] = frozenset()
    delegated: frozenset[int] = frozenset()  # Seats that leave their forced moves to the table.
    timeouts: tuple[int, ...] = ()  # A seat, once for each timeout since its own last move.
    misses: tuple[int, ...] = ()  # A seat, once for each timeout in the match.

    def __repr__(self) -> str:
        return f"<Table of {self.game.name} at {self.number}>"

    @property
    def game(self) -> AnyGame:
        return self.match.game

    @property
    def number(self) -> int:
        return self.entry.number

    @property
    def deadline(self) -> float | None:
        return self.entry.deadline

    @property
    def is_slow(self) -> bool:
        return pace.is_slow(self.timer)

    @property
    def over(self) -> bool:
        return self.closed or self.match.finished

    @property
    def outcome(self) -> Outcome | None:
        return (
            self.stakes.outcome(self.match, self.move_counts, self.stand_ins) if self.over else None
        )

    @property
    def planned_shuffle(self) -> Shuffle | None:
        """The next deal's shuffle if the match has a fixed seed, or else `None`."""
        return Shuffle.of_round(self.seed, len(self.match.shuffles)) if self.seed else None

    @property
    def is_walkover(self) -> bool:
        """Whether it is time to end the match, as only one player has not walked out."""
        return not self.over and self.stakes.is_walkover(self.match.seats)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        if self.over:
            return ()
        if self.match.in_round:
            return self.game.rules.waiting_for(self.match.state)
        if self.is_slow:
            return ()
        done = self.bots | self.stand_ins | self.continued
        return tuple(seat for seat in range(self.match.seats) if seat not in done)

    @property
    def allowance(self) -> float | None:
        """Seconds that a fresh deadline would give now."""
        if self.over:
            return None
        if self.is_slow:
            return self.timer if self.match.in_round else SLOW_SCORES_SECONDS
        if self.match.in_round:
            return self.game.table_rules.allowance(self.match.state, self.timer)
        return SCORES_SECONDS if self.timer else None

    @property
    def period(self) -> object:
        """Stays equal for as long as one deadline applies, such as one turn."""
        match = self.match
        return len(match.shuffles), match.in_round and self.game.table_rules.period(match.state)

    @property
    def table_move(self) -> Move | None:
        """The move that a slow table makes for a seat, before anyone else may move."""
        if not (self.is_slow and self.match.in_round) or self.over:
            return None
        state, game = self.match.state, self.game
        move = game.slow_rules.table_move(state, self._events, self.delegated)
        return move or game.table_rules.forced_move(state)

    @property
    def was_delegated(self) -> bool:
        """Whether the latest entry is a forced move that its player left to the table.

        It must pass for their own, as having no choice says something about their hand.
        """
        move, before = self.entry.move, self.before
        if before is None or move.seat not in before.delegated - before.stand_ins:
            return False
        return self.entry.auto and before._is_table_move(move)

    def is_left_to_stand_ins(self, outside_bots: Set[int]) -> bool:
        """Whether it is slow and they have every person's seat, which closes it."""
        players = set(range(self.match.seats)) - self.bots
        return self.is_slow and (players - outside_bots or players) <= self.stand_ins

    # Looking

    def view(self, seat: int | None) -> Any:
        return self.restrained(self.game.view(self.match.state, seat))

    def restrained(self, view: Any) -> Any:
        """The view, without the moves that this table forbids just now."""
        view = self.game.table_rules.restrain(view, self._events(None))
        return self.game.slow_rules.restrain(view) if self.is_slow else view

    def legal_moves(self, seat: int) -> list[Move]:
        """What this seat may play now, or could once it took its seat back from a stand-in."""
        if self.over or self.paused or not self.match.in_round or self.table_move:
            return []
        moves = self.game.rules.legal_moves(self.match.state, seat)
        return [move for move in moves if not self._manners_objection(move)]

    def witnessed(self, seat: int | None) -> Any:
        """The latest entry's event as this seat saw it, or `None` after an `Act`."""
        return self.step.witnessed(seat) if self.step else None

    def since(self, number: int) -> Iterator["Table"]:
        """The table after each of this round's entries above `number`, newest first."""
        table: Table | None = self
        while table is not None and table.number > number:
            yield table
            table = table.before

    def moments(self, seat: int | None, since: int = 0) -> Iterator[Moment[Any]]:
        """This round's moves as a seat saw them, newest first."""
        table: Table | None = self
        while table is not None and table.entry.number > since:
            if (step := table.step) is not None:
                entry = table.entry
                event = step.event if step.secret is None else step.witnessed(seat)
                auto = entry.auto and (seat == entry.move.seat or not table.was_delegated)
                yield Moment(entry.number, entry.at, event, auto)
            table = table.before

    def _events(self, seat: int | None) -> Iterator[Any]:
        return (moment.event for moment in self.moments(seat))

    # Moving

    def check_click(self, move: Move, seen: int) -> None:
        """Refuse a click made at entry `seen` if what it aimed at has changed since."""
        newer = list(takewhile(lambda table: table.number != seen, self.since(0)))
        if any(table.entry.move == move and not table.entry.auto for table in newer):
            raise RepeatedMove(gettext_noop("You have already done that."))
        if not newer or move.do == Act.BACK:
            return
        then = newer[-1].before
        if then is None:
            raise IllegalMove(gettext_noop("Too late: the table has moved on."))
        events = [moment.event for moment in self.moments(move.seat, since=seen)]
        if move.do not in ACTS and events:
            views = then.view(move.seat), self.view(move.seat)
            if reason := self.game.table_rules.too_late(move, *views, events):
                raise IllegalMove(reason)

    def play(
        self, move: Move, at: float, *, auto: bool = False, shuffle: Shuffle | None = None
    ) -> "Table":
        """The table after one more entry, if both the table's rules and the game's allow it."""
        if self.over:
            raise IllegalMove(gettext_noop("The match is over."))
        reason = self._act_objection(move) if move.do in ACTS else self._objection(move, auto)
        if reason:
            raise IllegalMove(reason)
        entry = Entry(self.number + 1, move, at, auto, shuffle)
        table = self._advance(entry)
        return self._stamp(table, replace(entry, deadline=self._next_deadline(table)))

    def replay(self, entry: Entry) -> "Table":
        """Apply a stored entry. The table's rules are skipped, as they may have changed."""
        return self._stamp(self._advance(entry), entry)

    def extended(self, seconds: float, at: float) -> "Table":
        """The table after an entry that moves its deadline on by this much."""
        assert self.deadline is not None
        entry = Entry(self.number + 1, Move(Act.WAKE), at, deadline=self.deadline + seconds)
        return self.replay(entry)

    def _objection(self, move: Move, auto: bool) -> str | None:
        if self.paused:
            return gettext_noop("The match is paused.")
        if move.seat in self.stand_ins and not auto:
            return gettext_noop("A bot is playing your seat. Press I’m back first.")
        if (first := self.table_move) is None:
            return self._manners_objection(move)
        if move == first and (auto or not self._manners_objection(move)):
            return None
        return self._manners_objection(move) or gettext_noop("The table moves first. Try again.")

    def _manners_objection(self, move: Move) -> str | None:
        if self.script and move != self.script[0]:
            return gettext_noop("Not yet: follow the tip, or skip the lesson.")
        if self.is_slow and (reason := self.game.slow_rules.objection(self.match.state, move)):
            return reason
        return self.game.table_rules.objection(move, self._events(None))

    def _act_objection(self, move: Move) -> str | None:
        match move.do:
            case Act.CONTINUE if self.awaits_press and self.paused:
                return gettext_noop("The match is paused.")
            case Act.CONTINUE if self.awaits_press:
                return None
            case Act.CONTINUE if self.match.in_round or self.is_slow or move.seat in self.continued:
                return gettext_noop("There is nothing to continue from.")
            case Act.PAUSE | Act.DEAL | Act.WAKE if self.paused:
                return gettext_noop("The match is paused.")
            case Act.RESUME if not self.paused:
                return gettext_noop("The match is not paused.")
            case Act.STAND_IN if move.seat in self.bots | self.stand_ins:
                return gettext_noop("A bot is already playing that seat.")
            case Act.BACK if move.seat not in self.stand_ins:
                return gettext_noop("You already have your seat.")
            case Act.VOID if not self.stakes.rated:
                return gettext_noop("The match is not rated.")
            case Act.WALKOVER if not self.is_walkover:
                return gettext_noop("The match is not decided.")
        return None

    def _advance(self, entry: Entry) -> "Table":
        move = entry.move
        # Any entry about a seat ends a wait, so that one whose player has left is played out.
        waits = move.do == Act.WAIT or (self.awaits_press and move.seat is None)
        if move.do in ACTS:
            return self._act(replace(self, entry=entry, step=None, before=self, awaits_press=waits))
        match, step = self.match.play(move)
        return replace(
            self,
            match=match,
            entry=entry,
            step=step,
            before=self,
            script=self.script[1:],
            awaits_press=False,
        )

    def _act(self, table: "Table") -> "Table":
        entry = table.entry
        seat = frozenset(() if entry.move.seat is None else (entry.move.seat,))
        match entry.move.do:
            case Act.DEAL if entry.shuffle:
                match = self.match.deal(entry.shuffle)
                return replace(table, match=match, before=None, continued=frozenset())
            case Act.CONTINUE if not self.match.in_round:
                return replace(table, continued=self.continued | seat)
            case Act.PAUSE:
                left = None if self.deadline is None else max(0, self.deadline - entry.at)
                return replace(table, paused=True, time_left=left)
            case Act.RESUME:
                return replace(table, paused=False, time_left=None)
            case Act.STAND_IN | Act.LEAVE:
                return replace(table, stand_ins=self.stand_ins | seat)
            case Act.BACK | Act.HAND_OVER:
                delegated = self.delegated if entry.move.do == Act.BACK else self.delegated - seat
                return replace(table, stand_ins=self.stand_ins - seat, delegated=delegated)
            case Act.DELEGATE | Act.RECLAIM:
                delegates = seat if entry.move.do == Act.DELEGATE else frozenset()
                return replace(table, delegated=self.delegated - seat | delegates)
            case Act.CLOSE:
                return replace(table, closed=True, paused=False)
            case Act.WALKOVER:
                return replace(table, closed=True, paused=False, stand_ins=self.stakes.forfeits)
        return table

    def _next_deadline(self, table: "Table") -> float | None:
        move, at, allowance = table.entry.move, table.entry.at, table.allowance
        if allowance is None or table.paused or table.awaits_press:
            return None
        if move.do == Act.RESUME and self.time_left is not None:
            return at + self.time_left
        if self.deadline is None or self.period != table.period:
            return at + allowance
        if self.is_slow:
            return self.deadline
        if move.do == Act.WAKE:
            return max(self.deadline, at + allowance)
        return self.deadline + self.game.table_rules.extra_time(move)

    def _is_table_move(self, move: Move) -> bool:
        return self.game.slow_rules.is_table_move(self.match.state, move, self.delegated)

    def _stamp(self, table: "Table", entry: Entry) -> "Table":
        """Attach the finished entry, and update the counts of timeouts and automatic moves."""
        if entry.auto and self.is_slow and self._is_table_move(entry.move):
            table = replace(table, entry=entry)
            if table.was_delegated:  # Rivals can see whether a run of missed turns has ended.
                others = tuple(each for each in self.timeouts if each != entry.move.seat)
                return replace(table, timeouts=others)
            return table
        seat, timeouts, misses = entry.move.seat, self.timeouts, self.misses
        if seat is not None and not entry.auto:
            timeouts = tuple(other for other in timeouts if other != seat)
        elif seat is not None and self.deadline is not None and entry.at >= self.deadline:
            # One timeout can take several moves to finish the turn. Count the last.
            finished = seat not in table.waiting_for or self.period != table.period
            timeouts += (seat,) * finished
            misses += (seat,) * finished
        stakes = self.stakes.after(entry, self.stand_ins)
        move_counts = self.move_counts.after(entry, self.match.seats, self.stand_ins)
        return replace(
            table,
            entry=entry,
            timeouts=timeouts,
            misses=misses,
            stakes=stakes,
            move_counts=move_counts,
        )
