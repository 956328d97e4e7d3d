"""Sound play by rule of thumb: what each choice on a turn is worth, in points."""

from functools import cached_property

from games.boyo.bots.grades import GRADE, POINTS
from games.boyo.bots.hand import Hand
from games.boyo.bots.notes import Notes
from games.boyo.cards import points
from games.boyo.state import Phase, Place
from games.boyo.view import View
from games.engine.moves import Move

TWINS = 0.9  # How much less a second card of one rank weighs.
DISCARDS_TO_COME = 10  # About how many chances to tap a card will get.
FEEDING = 0.3  # The cost of each point that a discard lets a rival tap away.
CURIOSITY = 4.5  # What it is worth to know one of its own cards.
CALL_AT = 5  # A total that is worth a call against anyone.
CALL_LEAD = 7  # A lead that will outlast the rivals' final turns.
PATIENT_LAPS = 10  # After these it settles for one point more each lap.
LAST_LAP = 24  # It calls with any hand, well before the table would.
GIFT = 0.4  # The cost of each point by which a discard tempts the next player.
TEMPTING = 4  # A discard below this may be taken.
SWAP_BOTHER = 0.5  # A blind swap must gain more than this.


class Judgement:
    """Weighs one position. `nerve` is how many points worse a hand it will call with."""

    def __init__(
        self, notes: Notes, view: View, nerve: float = 0, curiosity: float = CURIOSITY
    ) -> None:
        self.notes, self.view, self.seat = notes, view, notes.seat
        self.nerve, self.curiosity = nerve, curiosity
        self.pool = notes.pool(view)
        self.mine = view.places(self.seat)
        self.rivals = [seat for seat in range(len(view.spots)) if seat != self.seat]
        self.open_rivals = [seat for seat in self.rivals if seat != view.locked]

    @cached_property
    def hand(self) -> Hand:
        grades = {place[1]: self.notes.grade(place) for place in self.mine}
        known = {spot: grade for spot, grade in grades.items() if grade is not None}
        return Hand(known, {p[1]: self.expected(p) for p in self.notes.unseen(self.mine)})

    @cached_property
    def weights(self) -> dict[int, float]:
        """What each grade will cost in the end, given the chance of tapping it away."""
        caller, unseen = self.view.caller, self.pool.total() or 1
        chances = (
            DISCARDS_TO_COME if caller is None else (caller - self.seat - 1) % len(self.view.spots)
        )
        return {
            grade: cost * (1 - self.pool[grade] / unseen) ** chances if cost > 0 else cost
            for grade, cost in POINTS.items()
        }

    @cached_property
    def favours(self) -> dict[int, float]:
        """What it costs to throw each grade, which a rival might take or tap."""
        favours = {grade: GIFT * max(0, TEMPTING - grade) for grade in POINTS}
        for place, card in self.notes.memory.known.items():
            if place[0] != self.seat and self.notes.clues.owner_knows(place):
                favours[GRADE[card]] += FEEDING * max(0, points(card))
        return favours

    def expected(self, place: Place) -> float:
        return self.notes.expected(place, self.pool)

    def total(self, seat: int) -> float:
        return sum(map(self.expected, self.view.places(seat)))

    def peek(self) -> Move | None:
        """A peek costs nothing, so it comes before any choice."""
        if self.view.may("peek_own") and (unseen := self.notes.unseen(self.mine)):
            return Move("peek_own", *max(unseen, key=self.expected))
        if self.view.may("peek_rival"):
            # The leader's best card is the one worth stealing.
            for rival in sorted(self.open_rivals, key=self.total):
                if unseen := self.notes.unseen(self.view.places(rival)):
                    return Move("peek_rival", self.seat, None, *min(unseen, key=self.expected))
        return None

    def choices(self) -> dict[Move, float]:
        """Each sensible move, best first, with the points by which it falls short of the best."""
        if self.view.drawn:
            worths = self._with_drawn(GRADE[self.view.drawn])
        elif self.view.phase is Phase.START and self.view.may("draw"):
            worths = self._openings()
        else:
            worths = self._endings()
        best = max(worths.values())
        return {move: best - worths[move] for move in sorted(worths, key=lambda m: -worths[m])}

    def _openings(self) -> dict[Move, float]:
        # Unless it has no cards to improve, it plays its turn first and calls afterwards.
        if not self.mine and self.view.may("call"):
            return {Move("call", self.seat): 0}
        cards = self.pool or dict.fromkeys(POINTS, 1)
        draw = sum(count * self._best_placing(self.hand, grade) for grade, count in cards.items())
        worths = {Move("draw", self.seat): draw / sum(cards.values())}
        for spot in self._distinct_spots():
            worth = self._keeping(self.hand, spot, GRADE[self.view.discard])
            worths[Move("take", self.seat, spot)] = worth
        return worths

    def _with_drawn(self, drawn: int) -> dict[Move, float]:
        worths = {Move("discard", self.seat): self._throwing(self.hand, drawn)}
        for spot in self._distinct_spots() if self.view.may("swap") else ():
            worths[Move("swap", self.seat, spot)] = self._keeping(self.hand, spot, drawn)
        if self.view.may("blind_swap"):
            for rival in self.open_rivals:
                if places := self.view.places(rival):
                    worths |= self._blind_swaps(min(places, key=self.expected), drawn)
        return worths

    def _blind_swaps(self, theirs: Place, drawn: int) -> dict[Move, float]:
        grade, taken = self.notes.grade(theirs), self.expected(theirs)
        leading = theirs[0] == min(self.rivals, key=self.total)
        worths = {}
        for spot in self._distinct_spots():
            worth = self._best_placing(self.hand.holding(spot, grade, taken), drawn) - SWAP_BOTHER
            harm = (self.expected((self.seat, spot)) - taken) * (0.5 if leading else 0.2)
            worths[Move("blind_swap", self.seat, spot, *theirs)] = worth + harm
        return worths

    def _endings(self) -> dict[Move, float]:
        end, call = Move("end_turn", self.seat), Move("call", self.seat)
        if not self.view.may("call"):
            return {end: 0}
        laps = self.view.turns // len(self.view.spots)
        if laps >= LAST_LAP:
            return {call: 0}
        limit = max(CALL_AT, min(map(self.total, self.rivals)) - CALL_LEAD)
        impatience = max(0, laps - PATIENT_LAPS)
        return {call: limit + self.nerve + impatience - self.total(self.seat), end: 0}

    def _distinct_spots(self) -> list[int]:
        """One spot for each kind of card held, since the rest would come to the same."""
        kinds = {(self.notes.grade(p), self.expected(p)): p[1] for p in reversed(self.mine)}
        return sorted(kinds.values())

    def _best_placing(self, hand: Hand, grade: int) -> float:
        # Only the worst card of each kind is weighed, as a draw asks this of every grade.
        spots = [max(cards, key=cards.__getitem__) for cards in (hand.known, hand.unseen) if cards]
        return max([self._throwing(hand, grade), *(self._keeping(hand, s, grade) for s in spots)])

    def _keeping(self, hand: Hand, spot: int, grade: int) -> float:
        return self._worth(hand.after_keeping(spot, grade), hand.known.get(spot))

    def _throwing(self, hand: Hand, grade: int) -> float:
        return self._worth(hand.after_throwing(grade), grade)

    def _worth(self, hand: Hand, thrown: int | None) -> float:
        prospects = (self.curiosity, TWINS) if self.view.caller is None else (0, 0)
        favour = 0 if thrown is None else self.favours[thrown]
        return -hand.burden(self.weights, *prospects) - favour
