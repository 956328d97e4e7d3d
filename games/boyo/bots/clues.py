"""What rivals' moves say about cards that a seat has not seen.

People slip and bluff, so a clue shifts the odds and never rules a card out.
"""

from collections.abc import Callable, Iterable

from games.boyo.bots.grades import GRADE, Grading
from games.boyo.rule_set import POWERS
from games.boyo.state import THROWS, BoyoEvent, Place
from games.engine.cards import Card

Odds = dict[int, float]  # For each grade, how well it would fit the play so far.

EVEN: Odds = dict.fromkeys(GRADE.values(), 1.0)
UNLIKELY = 0.1
DOUBTFUL = 0.25
CALLERS_POINT = 0.7  # What each point does to the odds that a caller knowingly holds it.
CURIOUS_CLUE = 1.6
INCURIOUS_CLUE = 0.15


class Clues:
    def __init__(self, seat: int, spots: tuple[tuple[bool, ...], ...], grading: Grading) -> None:
        self._grading, self._rules = grading, grading.rules
        self._seat = seat
        self._seats = frozenset(range(len(spots)))
        self._caller: int | None = None
        self._tapped = self._used_power = False  # Since the last turn's discard.
        self._curious_odds = [1.5 for _ in spots]
        self.odds: dict[Place, Odds] = {}
        # Who has seen each card on the table. Everyone can follow this.
        self.seen_by: dict[Place, frozenset[int]] = {
            (owner, spot): frozenset()
            for owner, hand in enumerate(spots)
            for spot in range(len(hand))
        }

    def owner_knows(self, place: Place) -> bool:
        return place[0] in self.seen_by[place]

    def curiosity(self, seat: int) -> float:
        """The chance that this seat is one to replace its unseen cards first."""
        return self._curious_odds[seat] / (1 + self._curious_odds[seat])

    def read(self, event: BoyoEvent, top: Card) -> None:
        """Draw conclusions from a move made with `top` on the pile, before `follow` is told."""
        seat, do = event.move.seat, event.move.do
        points, average = self._grading.points, self._grading.average
        if do in THROWS and not (self._tapped and self._rules.taps == "first"):
            untapped = self._grading.tapped_on[GRADE[top]]
            for rival in self._seats.difference((self._seat, self._rules.locked(self._caller))):
                self._doubt(self._familiar(rival), lambda grade: grade == untapped, UNLIKELY)
        if seat is None or seat == self._seat:
            return
        if do == "call":
            for place in self._familiar(seat):
                odds = self.odds.get(place, EVEN)
                self.odds[place] = {g: odds[g] * CALLERS_POINT ** max(0, points[g]) for g in points}
        elif do == "blind_swap" and self.owner_knows(event.changed[0]):
            self._doubt([event.changed[0]], lambda grade: grade < average, UNLIKELY)
        elif do in THROWS and event.discarded and not self._had_to_discard:
            self._read_throw(event, seat, points[GRADE[event.discarded]])

    @property
    def _had_to_discard(self) -> bool:
        return self._used_power and not self._rules.keep_power_card

    def follow(self, event: BoyoEvent) -> None:
        """Keep track of who has seen what, as cards are looked at and moved."""
        seat, do = event.move.seat, event.move.do
        if seat is None:
            return
        self._caller = seat if do == "call" else self._caller
        self._tapped = do not in THROWS and (self._tapped or event.is_right_tap)
        self._used_power = do not in THROWS and (self._used_power or do in POWERS)
        if event.peeked:
            self.seen_by[event.peeked] |= {seat}
        elif do == "blind_swap":
            one, other = event.changed
            self.seen_by[one], self.seen_by[other] = self.seen_by[other], self.seen_by[one]
            self.odds[one], self.odds[other] = self.odds.get(other, EVEN), self.odds.get(one, EVEN)
        elif do == "tap" and event.discarded:
            del self.seen_by[event.changed[0]]
        elif do == "tap_rival" and event.discarded:
            mine, theirs = event.changed
            self.seen_by[theirs] = self.seen_by.pop(mine)
            self.odds[theirs] = self.odds.get(mine, EVEN)
        elif event.changed:
            lookers = {"take": self._seats, "swap": frozenset({seat})}
            self.seen_by[event.changed[0]] = lookers.get(do, frozenset())
            if do != "swap" or seat == self._seat:  # `read` has judged a card that a rival kept.
                self.odds[event.changed[0]] = EVEN

    def _read_throw(self, event: BoyoEvent, seat: int, thrown: int) -> None:
        """A player throws its worst card, so those that it keeps are no higher."""
        kept = [*self._familiar(seat), *event.changed]
        hand = [place for place in self.seen_by if place[0] == seat]
        could_explore = self._caller is None and not all(map(self.owner_knows, hand))
        explores = bool(event.changed) and not self.owner_knows(event.changed[0])
        limit, factor = (self._grading.average, DOUBTFUL) if explores else (thrown, UNLIKELY)
        if explores and could_explore:
            factor += (1 - factor) * self.curiosity(seat)
        if could_explore:
            self._curious_odds[seat] *= CURIOUS_CLUE if explores else INCURIOUS_CLUE
        self.odds |= dict.fromkeys(event.changed, EVEN)
        self._doubt(set(kept), lambda grade: self._grading.points[grade] > limit, factor)

    def _familiar(self, seat: int) -> list[Place]:
        return [
            place for place, seats in self.seen_by.items() if place[0] == seat and seat in seats
        ]

    def _doubt(self, places: Iterable[Place], unfit: Callable[[int], bool], factor: float) -> None:
        doubted = list(filter(unfit, self._grading.points))
        for place in places:
            odds = self.odds.get(place, EVEN)
            self.odds[place] = odds | {grade: odds[grade] * factor for grade in doubted}
