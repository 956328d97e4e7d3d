"""What rivals' moves say about cards that a seat has not seen.

People slip and bluff, so a clue shifts the odds and never rules a card out.
"""

from collections.abc import Callable, Iterable

from games.boyo.bots.grades import AVERAGE, GRADE, POINTS, TAPPED_ON
from games.boyo.state import BoyoEvent, Place
from games.engine.cards import Card

Odds = dict[int, float]  # For each grade, how well it would fit the play so far.

EVEN: Odds = dict.fromkeys(POINTS, 1.0)
UNLIKELY = 0.1
DOUBTFUL = 0.25
CALLERS_POINT = 0.7  # What each point does to the odds that a caller knowingly holds it.
CURIOUS_CLUE = 1.6
INCURIOUS_CLUE = 0.15


class Clues:
    def __init__(self, seat: int, spots: tuple[tuple[bool, ...], ...]) -> None:
        self._seat = seat
        self._seats = frozenset(range(len(spots)))
        self._called = False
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
        if do in ("take", "swap", "discard"):
            untapped = TAPPED_ON[GRADE[top]]
            for rival in self._seats - {self._seat}:
                self._doubt(self._familiar(rival), lambda grade: grade == untapped, UNLIKELY)
        if seat is None or seat == self._seat:
            return
        if do == "call":
            for place in self._familiar(seat):
                odds = self.odds.get(place, EVEN)
                self.odds[place] = {g: odds[g] * CALLERS_POINT ** max(0, POINTS[g]) for g in odds}
        elif do == "blind_swap" and self.owner_knows(event.changed[0]):
            self._doubt([event.changed[0]], lambda grade: grade < AVERAGE, UNLIKELY)
        elif do != "tap" and event.discarded:
            self._read_throw(event, seat, POINTS[GRADE[event.discarded]])

    def follow(self, event: BoyoEvent) -> None:
        """Keep track of who has seen what, as cards are looked at and moved."""
        seat, do = event.move.seat, event.move.do
        if seat is None:
            return
        self._called |= do == "call"
        if event.peeked:
            self.seen_by[event.peeked] |= {seat}
        elif do == "blind_swap":
            one, other = event.changed
            self.seen_by[one], self.seen_by[other] = self.seen_by[other], self.seen_by[one]
            self.odds[one], self.odds[other] = self.odds.get(other, EVEN), self.odds.get(one, EVEN)
        elif do == "tap" and event.discarded:
            del self.seen_by[event.changed[0]]
        elif event.changed:
            lookers = {"take": self._seats, "swap": frozenset({seat})}
            self.seen_by[event.changed[0]] = lookers.get(do, frozenset())
            if do != "swap" or seat == self._seat:  # `read` has judged a card that a rival kept.
                self.odds[event.changed[0]] = EVEN

    def _read_throw(self, event: BoyoEvent, seat: int, thrown: int) -> None:
        """A player throws its worst card, so those that it keeps are no higher."""
        kept = [*self._familiar(seat), *event.changed]
        hand = [place for place in self.seen_by if place[0] == seat]
        could_explore = not self._called and not all(map(self.owner_knows, hand))
        explores = bool(event.changed) and not self.owner_knows(event.changed[0])
        limit, factor = (AVERAGE, DOUBTFUL) if explores else (thrown, UNLIKELY)
        if explores and could_explore:
            factor += (1 - factor) * self.curiosity(seat)
        if could_explore:
            self._curious_odds[seat] *= CURIOUS_CLUE if explores else INCURIOUS_CLUE
        self.odds |= dict.fromkeys(event.changed, EVEN)
        self._doubt(set(kept), lambda grade: POINTS[grade] > limit, factor)

    def _familiar(self, seat: int) -> list[Place]:
        return [
            place for place, seats in self.seen_by.items() if place[0] == seat and seat in seats
        ]

    def _doubt(self, places: Iterable[Place], unfit: Callable[[int], bool], factor: float) -> None:
        doubted = list(filter(unfit, POINTS))
        for place in places:
            odds = self.odds.get(place, EVEN)
            self.odds[place] = odds | {grade: odds[grade] * factor for grade in doubted}
