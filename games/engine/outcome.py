"""What a result means: everyone's place, how they took part, and whether it counts for ratings.

This is the whole rule. A match's outcome is stored as it ends, and every page reads it from there.

- In a rated match, you walk out by leaving, by letting a bot make more than
  `STAND_IN_ALLOWANCE` moves for you, or by having a bot in your seat at the end.
- In any other, you are absent if a stand-in or the timer made most of your moves. Those that a slow
  table makes for everyone count neither way.
- Those who walked out or were absent share the last place, whatever their cards.
- Equal totals share a place.
- Once all but one have walked out for good, that one wins without playing on.
- When staff take a seat or end the match, or a player leaves during their pause, it stops being
  rated, so that they cost nobody a rating.
- A match with no winner has no places, and rates nobody. A void match has no winner.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.engine.acts import ACTS, Act, Entry
from games.engine.match import Match
from games.engine.pace import is_slow

STAND_IN_ALLOWANCE = 12


class Unrated(StrEnum):
    """Why a match doesn't count. The first seven are known when it starts."""

    FRIENDLY = "friendly"
    UNREGISTERED = "unregistered"
    UNTIMED = "untimed"
    HOUSE_RULES = "house_rules"
    SHARED_DEALS = "shared_deals"
    SLOW = "slow"
    SOLO = "solo"
    STAFF = "staff"
    DESERTED = "deserted"
    UNFINISHED = "unfinished"


def why_start_unrated(
    *, wanted: bool, all_registered: bool, timer: int, house_rules: bool
) -> Unrated | None:
    if is_slow(timer):
        return Unrated.SLOW
    if not wanted:
        return Unrated.FRIENDLY
    if house_rules:
        return Unrated.HOUSE_RULES
    if not all_registered:
        return Unrated.UNREGISTERED
    # Without a timer, someone who is losing could simply never move.
    return None if timer else Unrated.UNTIMED


class Participation(StrEnum):
    FULL = ""
    STAND_IN = "stand_in"  # A stand-in made some of their moves, and their place stands.
    ABSENT = "absent"
    WALKED_OUT = "walked_out"


class Outcome(Struct, frozen=True):
    places: tuple[int, ...]  # By seat, from 1. Empty unless somebody has won.
    participation: tuple[Participation, ...]  # By seat.
    is_void: bool = False

    @classmethod
    def of(
        cls, match: Match, participation: Iterable[Participation], *, is_void: bool = False
    ) -> Self:
        """The outcome of a match that is over."""
        unplaced = cls((), tuple(participation), is_void)
        last = unplaced.placed_last
        is_walkover = len(unplaced.seats(Participation.WALKED_OUT)) == match.seats - 1
        if is_void or len(last) == match.seats or not (match.finished or is_walkover):
            return unplaced
        return replace(unplaced, places=match.places(last=last))

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def placed_last(self) -> frozenset[int]:
        return frozenset(self.seats(Participation.WALKED_OUT) + self.seats(Participation.ABSENT))

    def place(self, seat: int) -> int | None:
        return self.places[seat] if self.places else None

    def seats(self, participation: Participation) -> tuple[int, ...]:
        return tuple(seat for seat, own in enumerate(self.participation) if own == participation)


class MoveCounts(Struct, frozen=True, gc=False):
    """Tracks how many of each seat's moves were its own, and how many were made for it."""

    margins: tuple[int, ...] = ()  # By seat: its own moves, less those that were made for it.
    stood_in: frozenset[int] = frozenset()

    def after(self, entry: Entry, seats: int, stand_ins: frozenset[int]) -> "MoveCounts":
        seat = entry.move.seat
        if seat is None or entry.move.do in ACTS:
            return self
        margins = list(self.margins or [0] * seats)
        margins[seat] += -1 if entry.auto else 1
        is_first = entry.auto and seat in stand_ins and seat not in self.stood_in
        return MoveCounts(tuple(margins), self.stood_in | {seat} if is_first else self.stood_in)

    def is_absent(self, seat: int) -> bool:
        return bool(self.margins) and self.margins[seat] < 0


class Stakes(Struct, frozen=True, gc=False):
    """Tracks, entry by entry, whether a match is still rated and who has walked out of it."""

    rated: bool = False  # It started rated, and staff have not stepped in.
    lapsed: bool = False  # They have.
    forfeits: frozenset[int] = frozenset()  # Walked out for good: coming back doesn't undo it.
    covered: tuple[int, ...] = ()  # A seat, once for each move by its stand-in.

    def after(self, entry: Entry, stand_ins: frozenset[int]) -> "Stakes":
        seat = entry.move.seat
        if self.rated and entry.move.do == Act.VOID:
            return Stakes(lapsed=True)
        if not self.rated or seat is None or seat in self.forfeits:
            return self
        by_stand_in = entry.auto and seat in stand_ins
        overdrawn = by_stand_in and self.covered.count(seat) >= STAND_IN_ALLOWANCE
        if entry.move.do == Act.LEAVE or overdrawn:
            return replace(self, forfeits=self.forfeits | {seat})
        return replace(self, covered=(*self.covered, seat)) if by_stand_in else self

    def is_walkover(self, seats: int) -> bool:
        return len(self.forfeits) == seats - 1

    def outcome(self, match: Match, move_counts: MoveCounts, stand_ins: frozenset[int]) -> Outcome:
        def participation(seat: int) -> Participation:
            if self.rated and seat in stand_ins | self.forfeits:
                return Participation.WALKED_OUT
            if not self.rated and match.finished and move_counts.is_absent(seat):
                return Participation.ABSENT
            return Participation.STAND_IN if seat in move_counts.stood_in else Participation.FULL

        return Outcome.of(match, map(participation, range(match.seats)))

    def why_lapsed(self, match: Match, outcome: Outcome | None) -> Unrated | None:
        """Why a match that started rated doesn't count. It has an `outcome` once it is over."""
        if self.lapsed:
            return Unrated.STAFF
        if self.rated and outcome and not outcome.places:
            return Unrated.DESERTED if match.finished else Unrated.UNFINISHED
        return None
