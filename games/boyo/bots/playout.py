"""The rest of a round, played quickly and roughly from one guess at the hidden cards.

Spots are dropped: a hand is the grades that its owner knows, and those that it doesn't. Players
act only on what they know, and never miss a tap. Each public method is a step that the real rules
allow, which tests/bots/test_playouts.py checks.
"""

from collections.abc import Sequence
from functools import cache
from itertools import cycle

from msgspec import Struct

from games.boyo.bots.grades import Grading

WORTH_TAKING = 3
PATIENT_LAPS = 6  # After these, everyone settles for one point more each lap.
NOTHING = -9  # Lower than any card.
NOBODY = (-1, -1)


class Style(Struct, frozen=True):
    unseen: float  # It would rather replace an unseen card than a known one below this.
    call_at: float


class Guess(Struct, frozen=True):
    grading: Grading
    known: list[list[int]]
    unseen: list[list[int]]
    spied: dict[int, tuple[int, int]]  # For a grade: who could tap it, and in whose hand.
    stock: list[int]  # The deck, then the pile that would be reshuffled.
    styles: Sequence[Style]


@cache
def _races(seats: int) -> list[list[int]]:
    """For each seat, the order in which everyone gets to tap its discard."""
    return [[(seat + step) % seats for step in range(1, seats + 1)] for seat in range(seats)]


class Playout:
    __slots__ = (
        "caller", "grading", "known", "locked", "points", "races", "rules", "spied", "stock",
        "styles", "top", "unseen",
    )  # fmt: skip

    def __init__(self, guess: Guess, top: int, caller: int | None) -> None:
        self.grading = grading = guess.grading
        self.rules, self.points = grading.rules, grading.points
        self.known = list(map(list.copy, guess.known))
        self.unseen = list(map(list.copy, guess.unseen))
        self.spied = guess.spied.copy()
        self.stock = cycle(guess.stock)
        self.styles = guess.styles
        self.races = _races(len(guess.known))
        self.top = top
        self.caller = caller
        self.locked = self.rules.locked(caller)

    def finish(self, seat: int) -> tuple[int, ...]:
        """Each seat's score, once play has gone on from the end of this seat's turn."""
        seats, turns, points = len(self.known), 0, self.points
        while (seat := (seat + 1) % seats) != self.caller:
            turns += 1
            top = points[self.top]
            if top <= WORTH_TAKING and self._worst(seat) - top >= 2:
                self.keep(seat, self.top)
            else:
                self.draw(seat)
            if self.caller is None:
                self.consider_calling(seat, turns // seats)
        hands = zip(self.known, self.unseen, strict=True)
        totals = [sum(map(points.__getitem__, known + unseen)) for known, unseen in hands]
        return self.rules.scores(totals, self.caller)

    def draw(self, seat: int) -> None:
        card = next(self.stock)
        powers = self.grading.powers[card]
        self.place(seat, card, self._use_powers(seat, card, powers) if powers else False)

    def place(self, seat: int, card: int, used_power: bool) -> None:
        points = self.points[card]
        # A drawn card that matches a held one gains its points by being thrown.
        gain = points if card in self.known[seat] and card == self.grading.tapped_on[card] else 0
        if self._worst(seat) - points > gain and (self.rules.keep_power_card or not used_power):
            self.keep(seat, card)
        else:
            self.throw(seat, card)

    def keep(self, seat: int, card: int) -> None:
        thrown = self._give_up_worst(seat)
        self.known[seat].append(card)
        self.throw(seat, thrown)

    def throw(self, seat: int, card: int) -> None:
        self.top, match = card, self.grading.tapped_on[card]
        spy, owner = self.spied.pop(match, NOBODY)
        known = self.known
        for tapper in self.races[seat]:
            while match in known[tapper] and tapper != self.locked:
                self.tap(tapper, match)
                if self.rules.taps == "first":
                    return
            if tapper == spy and self._can_tap_rival(tapper, owner, match):
                self.tap_rival(tapper, owner, match, self._give_up_worst(tapper))
                if self.rules.taps == "first":
                    return

    def tap(self, seat: int, card: int) -> None:
        self.known[seat].remove(card)
        self.top = card

    def tap_rival(self, seat: int, rival: int, card: int, given: int) -> None:
        (self.known if card in self.known[rival] else self.unseen)[rival].remove(card)
        self.unseen[rival].append(given)
        self.top = card

    def peek_own(self, seat: int) -> None:
        self.known[seat].append(self.unseen[seat].pop())

    def peek_rival(self, seat: int, rival: int, card: int) -> None:
        self.spied[card] = seat, rival

    def blind_swap(self, seat: int, given: int, rival: int, taken: int) -> None:
        """Both cards have been lifted from their hands."""
        self.unseen[seat].append(taken)
        self.unseen[rival].append(given)
        self.spied[given] = seat, rival

    def call(self, seat: int) -> None:
        self.caller, self.locked = seat, self.rules.locked(seat)

    def consider_calling(self, seat: int, laps: int) -> None:
        total, points = self.grading.average * len(self.unseen[seat]), self.points
        for card in self.known[seat]:
            total += points[card]
        impatience = laps - PATIENT_LAPS if laps > PATIENT_LAPS else 0
        if total <= self.styles[seat].call_at + impatience:
            self.call(seat)

    def _worst(self, seat: int) -> float:
        known = self.known[seat]
        worst = self.points[max(known)] if known else NOTHING
        if self.unseen[seat]:
            unseen = self.styles[seat].unseen if self.caller is None else self.grading.average
            if unseen > worst:
                return unseen
        return worst

    def _give_up_worst(self, seat: int) -> int:
        known, unseen = self.known[seat], self.unseen[seat]
        if unseen and (not known or self._worst(seat) > self.points[max(known)]):
            return unseen.pop()
        known.sort()
        return known.pop()

    def _can_tap_rival(self, seat: int, rival: int, card: int) -> bool:
        allowed = self.rules.tap_rivals and self.locked not in (seat, rival)
        is_there = card in self.known[rival] or card in self.unseen[rival]
        return allowed and is_there and self._worst(seat) > 0

    def _use_powers(self, seat: int, card: int, powers: tuple[str, ...]) -> bool:
        """Whether it used any."""
        used = "peek_own" in powers and bool(self.unseen[seat])
        if used:
            self.peek_own(seat)
        # A look at a rival's card counts here only as the chance to tap it.
        if self.rules.tap_rivals and "peek_rival" in powers:
            used |= self._try_peek_rival(seat, card)
        if "blind_swap" in powers:
            used |= self._try_blind_swap(seat)
        return used

    def _try_peek_rival(self, seat: int, card: int) -> bool:
        rival = self._pick_rival(seat)
        theirs = self.unseen[rival] or self.known[rival]
        is_free = self.rules.keep_power_card or self._worst(seat) <= self.points[card]
        if not theirs or rival == self.locked or not is_free:
            return False
        self.peek_rival(seat, rival, theirs[self.top % len(theirs)])
        return True

    def _try_blind_swap(self, seat: int) -> bool:
        known = self.known[seat]
        if not known or max(known) < self.grading.average:
            return False
        rival = self._pick_rival(seat)
        theirs = self.known[rival] or self.unseen[rival]
        if not theirs or rival == self.locked:
            return False
        known.sort()
        self.blind_swap(seat, known.pop(), rival, theirs.pop(abs(self.top) % len(theirs)))
        return True

    def _pick_rival(self, seat: int) -> int:
        if self.caller is not None and self.locked is None:
            return self.caller
        # Any choice will do that is the same for each move tried in this deal.
        seats = len(self.known)
        return (seat + 1 + abs(self.top) % (seats - 1)) % seats
