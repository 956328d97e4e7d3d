"""What a BOYO player keeps in mind: the faces it saw, the pile, and the clues."""

from collections import Counter

from games.boyo.bots.clues import EVEN, Clues, Odds
from games.boyo.bots.grades import AVERAGE, GRADE, POINTS
from games.boyo.cards import PACK
from games.boyo.memory import Memory
from games.boyo.state import BoyoEvent, Place
from games.boyo.table_rules import MAX_WRONG_TAPS
from games.boyo.view import View
from games.engine.options import Options


class Notes:
    def __init__(self, opening: View, options: Options, *, reads_rivals: bool = True) -> None:
        assert opening.seat is not None
        self.seat = opening.seat
        self.memory = Memory()
        self.clues = Clues(self.seat, opening.spots)
        self.buried: list[int] = []  # The grades under the top discard.
        self._top = opening.discard
        self._pack = Counter(GRADE[card] for card in PACK * int(options["decks"]))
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
        if event.move.do in ("take", "swap", "discard"):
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

    def tappable(self, view: View, grade: int) -> list[Place]:
        """This seat's cards that it knows to be of this grade, if the table would take a tap."""
        # A stand-in may inherit a person's wrong taps.
        if not view.may("tap") or self._wrong_taps >= MAX_WRONG_TAPS:
            return []
        return [place for place in view.places(self.seat) if self.grade(place) == grade]

    def pool(self, view: View) -> Counter[int]:
        """How many of each grade are unaccounted for: in the deck, or face down and unseen."""
        pool = self._pack.copy()
        faces = (*self.memory.known.values(), view.discard, view.drawn)
        pool.subtract([*self.buried, *(GRADE[card] for card in faces if card)])
        return +pool

    def expected(self, place: Place, pool: Counter[int]) -> float:
        """The points that a spot probably holds."""
        if (grade := self.grade(place)) is not None:
            return POINTS[grade]
        odds = self.odds(place)
        total = sum(count * odds[grade] for grade, count in pool.items())
        points = sum(count * odds[grade] * POINTS[grade] for grade, count in pool.items())
        return points / total if total else AVERAGE
