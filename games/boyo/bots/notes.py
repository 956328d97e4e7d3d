"""What a BOYO player keeps in mind: the faces it saw, the pile, and the clues."""

from collections import Counter

from games.boyo.bots.clues import EVEN, Clues, Odds
from games.boyo.bots.grades import GRADE, grading_of
from games.boyo.memory import Memory
from games.boyo.state import THROWS, BoyoEvent, Place
from games.boyo.table_rules import MAX_WRONG_TAPS
from games.boyo.view import View


class Notes:
    def __init__(self, opening: View, *, reads_rivals: bool = True) -> None:
        assert opening.seat is not None
        self.seat = opening.seat
        self.memory = Memory()
        self.grading = grading_of(opening.rules)
        self.clues = Clues(self.seat, opening.spots, self.grading)
        self.buried: list[int] = []  # The grades under the top discard.
        self._top = opening.discard
        self._reads_rivals = reads_rivals
        self._wrong_taps = 0

    def witness(self, event: BoyoEvent) -> None:
        self.memory.witness(event)
        if self._reads_rivals:
            self.clues.read(event, self._top)
        self.clues.follow(event)
        if event.reshuffled:
            self.buried.clear()
        if event.discarded:
            if not event.taken:
                self.buried.append(GRADE[self._top])
            self._top = event.discarded
        if event.move.do in THROWS:
            self._wrong_taps = 0
        elif event.is_wrong_tap and event.move.seat == self.seat:
            self._wrong_taps += 1

    def grade(self, place: Place) -> int | None:
        card = self.memory.known.get(place)
        return GRADE[card] if card else None

    def odds(self, place: Place) -> Odds:
        return self.clues.odds.get(place, EVEN)

    def unseen(self, places: list[Place]) -> list[Place]:
        return [place for place in places if place not in self.memory.known]

    def may_tap(self, view: View) -> bool:
        # A stand-in may inherit a person's wrong taps.
        return view.may("tap") and self._wrong_taps < MAX_WRONG_TAPS

    def pool(self, view: View) -> Counter[int]:
        """How many of each grade are unaccounted for: in the deck, or face down and unseen."""
        pool = self.grading.pack.copy()
        faces = (*self.memory.known.values(), view.discard, view.drawn)
        pool.subtract([*self.buried, *(GRADE[card] for card in faces if card)])
        return +pool

    def expected(self, place: Place, pool: Counter[int]) -> float:
        """The points that a spot probably holds."""
        points = self.grading.points
        if (grade := self.grade(place)) is not None:
            return points[grade]
        odds = self.odds(place)
        total = sum(count * odds[grade] for grade, count in pool.items())
        weighted = sum(count * odds[grade] * points[grade] for grade, count in pool.items())
        return weighted / total if total else self.grading.average
