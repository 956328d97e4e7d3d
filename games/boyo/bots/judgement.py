"""The heuristic evaluation of a turn: what each choice is worth, in points."""

from functools import cached_property
from math import prod

from games.boyo.bots.grades import GRADE
from games.boyo.bots.hand import Hand
from games.boyo.bots.notes import Notes
from games.boyo.rule_set import LOST_CALL_POINTS
from games.boyo.state import Phase, Place
from games.boyo.view import View
from games.engine.moves import Move
from games.engine.search import win_chance

# These four are keyed by the house rule for taps.
TWINS = {"all": 0.9, "first": 0.5, "off": 0}  # How much less a second card of one rank weighs.
TAP_CHANCES = {"all": 10, "first": 5, "off": 0}  # About how many a card will get.
CURIOSITY = {"all": 4.5, "first": 4, "off": 2}  # What it is worth to know one of its own cards.
CALL_AT = {"all": 5, "first": 5, "off": 10}  # A total that is worth a call against anyone.

FEEDING = 0.3  # The cost of each point that a discard lets a rival tap away.
CALL_LEAD = 7  # A lead that will outlast the rivals' final turns.
PATIENT_LAPS = 10  # After these it settles for one point more each lap.
LAST_LAP = 24  # It calls with any hand, well before the table would.
GIFT = 0.4  # The cost of each point by which a discard tempts the next player.
TEMPTING = 4  # A discard below this may be taken.
SWAP_BOTHER = 0.5  # A blind swap must gain more than this.
SPYING = {False: 0.3, True: 1.5}  # What a look at a rival's card is worth, by `tap_rivals`.

# Where a call has stakes.
CALL_ODDS = 0.65  # The chance of being lowest that is worth one.
FINAL_SHARE = 0.75  # Of a rival's likely points, what is left after its final turn.
HAND_SPREAD = 2.5  # How unsure that is.


class Judgement:
    """Evaluates one position. `nerve` is the extra points that it accepts when calling."""

    def __init__(
        self, notes: Notes, view: View, nerve: float = 0, curiosity: float | None = None
    ) -> None:
        self.notes, self.view, self.seat = notes, view, notes.seat
        self.rules, self.grading = view.rules, notes.grading
        self.nerve = nerve
        self.curiosity = CURIOSITY[self.rules.taps] if curiosity is None else curiosity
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
        chances = TAP_CHANCES[self.rules.taps]
        if caller is not None:
            chances = min(chances, (caller - self.seat - 1) % len(self.view.spots))
        return {
            grade: cost * (1 - self.pool[grade] / unseen) ** chances if cost > 0 else cost
            for grade, cost in self.grading.points.items()
        }

    @cached_property
    def favours(self) -> dict[int, float]:
        """The cost of discarding each grade, as a rival might take it or tap on it."""
        points = self.grading.points
        favours = {grade: GIFT * max(0, TEMPTING - points[grade]) for grade in points}
        for grade in self._rivals_grades(owner_knows=True) if self.rules.taps != "off" else ():
            favours[grade] += FEEDING * max(0, points[grade])
        return favours

    @cached_property
    def baits(self) -> set[int]:
        """The discards that would let it tap a rival's card, with no race against its owner."""
        if not self.rules.tap_rivals:
            return set()
        held = self._rivals_grades(owner_knows=False)
        return {grade for grade, match in self.grading.tapped_on.items() if match in held}

    def _rivals_grades(self, *, owner_knows: bool) -> list[int]:
        return [
            GRADE[card]
            for place, card in self.notes.memory.known.items()
            if place[0] in self.open_rivals and self.notes.clues.owner_knows(place) == owner_knows
        ]

    def expected(self, place: Place) -> float:
        return self.notes.expected(place, self.pool)

    def total(self, seat: int) -> float:
        return sum(map(self.expected, self.view.places(seat)))

    def free_peek(self) -> Move | None:
        """A peek that costs nothing, and so comes before any choice."""
        return None if self._peeking_costs else self._peek()

    @property
    def _peeking_costs(self) -> bool:
        return not self.rules.keep_power_card and self.view.may("swap")

    def _peek(self) -> Move | None:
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
        cards = self.pool or dict.fromkeys(self.grading.points, 1)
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
        if self._peeking_costs and (peek := self._peek()):
            gain = SPYING[self.rules.tap_rivals]
            if peek.do == "peek_own" and self.view.caller is None:
                gain = self.curiosity
            worths[peek] = gain + max(worths[move] for move in worths if move.do != "swap")
        return worths

    def _blind_swaps(self, theirs: Place, drawn: int) -> dict[Move, float]:
        grade, taken = self.notes.grade(theirs), self.expected(theirs)
        leading = theirs[0] == min(self.rivals, key=self.total)
        place = self._best_placing if self.rules.keep_power_card else self._throwing
        worths = {}
        for spot in self._distinct_spots():
            worth = place(self.hand.holding(spot, grade, taken), drawn) - SWAP_BOTHER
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
        mine, theirs = self.total(self.seat), list(map(self.total, self.rivals))
        if self.rules.call_stakes:
            lowest = prod(win_chance(FINAL_SHARE * total - mine, HAND_SPREAD) for total in theirs)
            gain = (lowest - CALL_ODDS) * (LOST_CALL_POINTS + max(0, mine))
        else:
            gain = max(CALL_AT[self.rules.taps], min(theirs) - CALL_LEAD) - mine
        return {call: gain + self.nerve + max(0, laps - PATIENT_LAPS), end: 0}

    def _distinct_spots(self) -> list[int]:
        """One spot for each kind of card held, since the others are equivalent."""
        kinds = {(self.notes.grade(p), self.expected(p)): p[1] for p in reversed(self.mine)}
        return sorted(kinds.values())

    def _best_placing(self, hand: Hand, grade: int) -> float:
        # Only the worst card of each kind is weighed, as a draw asks this of every grade.
        keeping = (self._keeping(hand, spot, grade) for spot in hand.worst_spots())
        return max([self._throwing(hand, grade), *keeping])

    def _keeping(self, hand: Hand, spot: int, grade: int) -> float:
        kept = hand.holding(spot, grade)
        return self._throwing(kept, hand.known[spot]) if spot in hand.known else self._worth(kept)

    def _throwing(self, hand: Hand, grade: int) -> float:
        """What the hand is worth after throwing this grade, and making the taps that allows."""
        match, one_tap = self.grading.tapped_on[grade], self.rules.taps == "first"
        matches = [spot for spot, held in hand.known.items() if held == match]
        tapped = hand.without(matches[:1] if one_tap else matches) if matches else hand
        worth = self._worth(tapped)
        if grade in self.baits:
            giver = hand if one_tap else tapped
            worth = max([worth, *(self._worth(giver.without([s])) for s in giver.worst_spots())])
        return worth - self.favours[grade]

    def _worth(self, hand: Hand) -> float:
        prospects = (self.curiosity, TWINS[self.rules.taps]) if self.view.caller is None else (0, 0)
        return -hand.burden(self.weights, *prospects)
