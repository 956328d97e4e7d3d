"""What a result means: whether a match counts for ratings, who walked out, and everyone's place.

This is the whole rule. The table, the stored result, the pages and the record all ask it.

- In a rated match, you walk out by leaving, by letting a bot make more than
  `STAND_IN_ALLOWANCE` moves for you, or by having a bot in your seat at the end.
- Those who walked out share the last place, whatever their cards, and never gain by it.
- Equal totals share a place.
- Once all but one have walked out for good, that one wins without playing on.
- When staff take a seat or end the match, or a player leaves during their pause, it stops being
  rated, so that they cost nobody a rating.
- A match with no winner has no places, and rates nobody.
"""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.engine.acts import Act, Entry
from games.engine.match import Match

STAND_IN_ALLOWANCE = 12


class Unrated(StrEnum):
    """Why a match doesn't count. The first five are known when it starts."""

    FRIENDLY = "friendly"
    UNREGISTERED = "unregistered"
    UNTIMED = "untimed"
    HOUSE_RULES = "house_rules"
    SHARED_DEALS = "shared_deals"
    STAFF = "staff"
    DESERTED = "deserted"
    UNFINISHED = "unfinished"
    VOIDED = "voided"  # By staff, after it ended.


def why_start_unrated(
    *, wanted: bool, all_registered: bool, timer: int, house_rules: bool
) -> Unrated | None:
    if not wanted:
        return Unrated.FRIENDLY
    if house_rules:
        return Unrated.HOUSE_RULES
    if not all_registered:
        return Unrated.UNREGISTERED
    # Without a timer, someone who is losing could simply never move.
    return None if timer else Unrated.UNTIMED


class Outcome(Struct, frozen=True):
    places: tuple[int, ...] = ()  # By seat, from 1. Empty unless somebody has won.
    walked_out: frozenset[int] = frozenset()

    @classmethod
    def of(cls, match: Match, walked_out: frozenset[int] = frozenset()) -> Self:
        """The outcome of a match that is over."""
        stayed = match.seats - len(walked_out)
        decided = stayed == 1 or (match.finished and stayed > 0)
        return cls(match.places(last=walked_out) if decided else (), walked_out)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    def place(self, seat: int) -> int | None:
        return self.places[seat] if self.places else None


class Stakes(Struct, frozen=True, gc=False):
    """What the log of a match says about its rating so far."""

    rated: bool = False  # It started rated, and staff have not stepped in.
    voided: bool = False
    forfeits: frozenset[int] = frozenset()  # Walked out for good: coming back doesn't undo it.
    covered: tuple[int, ...] = ()  # A seat, once for each move by its stand-in.

    def after(self, entry: Entry, stand_ins: frozenset[int]) -> "Stakes":
        seat = entry.move.seat
        if self.rated and entry.move.do == Act.VOID:
            return Stakes(voided=True)
        if not self.rated or seat is None or seat in self.forfeits:
            return self
        by_stand_in = entry.auto and seat in stand_ins
        overdrawn = by_stand_in and self.covered.count(seat) >= STAND_IN_ALLOWANCE
        if entry.move.do == Act.LEAVE or overdrawn:
            return replace(self, forfeits=self.forfeits | {seat})
        return replace(self, covered=(*self.covered, seat)) if by_stand_in else self

    def is_walkover(self, seats: int) -> bool:
        return len(self.forfeits) == seats - 1

    def outcome(self, match: Match, stand_ins: frozenset[int]) -> Outcome:
        return Outcome.of(match, stand_ins | self.forfeits if self.rated else frozenset())

    def why_lapsed(self, match: Match, outcome: Outcome | None) -> Unrated | None:
        """Why a match that started rated doesn't count. It has an `outcome` once it is over."""
        if self.voided:
            return Unrated.STAFF
        if self.rated and outcome and not outcome.places:
            return Unrated.DESERTED if match.finished else Unrated.UNFINISHED
        return None
