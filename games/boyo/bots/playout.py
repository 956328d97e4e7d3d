"""The rest of a round, played quickly and roughly from one guess at the hidden cards.

Spots are dropped: a hand is the grades that its owner knows, and those that it doesn't. Players
act only on what they know, and never miss a tap.
"""

from collections.abc import Sequence
from itertools import cycle

from msgspec import Struct

from games.boyo.bots.grades import AVERAGE, BLACK_KING, BLIND_SWAP, PEEK_OWN, POINTS, TAPPED_ON

WORTH_TAKING = 3
PATIENT_LAPS = 6  # After these, everyone settles for one point more each lap.
NOTHING = -9  # Lower than any grade.


class Style(Struct, frozen=True):
    unseen: float  # It would rather replace an unseen card than a known one below this.
    call_at: float


class Guess(Struct, frozen=True):
    known: list[list[int]]
    unseen: list[list[int]]
    stock: list[int]  # The deck, then the pile that would be reshuffled.
    styles: Sequence[Style]


class Playout:
    __slots__ = ("caller", "known", "stock", "styles", "top", "unseen")

    def __init__(self, guess: Guess, top: int, caller: int | None) -> None:
        self.known = list(map(list.copy, guess.known))
        self.unseen = list(map(list.copy, guess.unseen))
        self.stock = cycle(guess.stock)
        self.styles = guess.styles
        self.top = top
        self.caller = caller

    def finish(self, seat: int) -> list[int]:
        """Each seat's points, once play has gone on from the end of this seat's turn."""
        seats, turns = len(self.known), 0
        while (seat := (seat + 1) % seats) != self.caller:
            turns += 1
            if self.top <= WORTH_TAKING and self._worst(seat) - self.top >= 2:
                self._keep(seat, self.top)
            else:
                self.draw(seat)
            if self.caller is None:
                self.consider_calling(seat, turns // seats)
        hands = zip(self.known, self.unseen, strict=True)
        return [sum(map(POINTS.__getitem__, known + unseen)) for known, unseen in hands]

    def draw(self, seat: int) -> None:
        card = next(self.stock)
        if card in (PEEK_OWN, BLACK_KING) and self.unseen[seat]:
            self.known[seat].append(self.unseen[seat].pop())
        if card in (BLIND_SWAP, BLACK_KING):
            self._blind_swap(seat)
        self.place(seat, card)

    def place(self, seat: int, card: int) -> None:
        # A drawn card that matches a held one gains its points by being thrown.
        gain = POINTS[card] if card > 0 and card in self.known[seat] else 0
        if self._worst(seat) - POINTS[card] > gain:
            self._keep(seat, card)
        else:
            self.throw(card)

    def throw(self, card: int) -> None:
        self.top, match = card, TAPPED_ON[card]
        for known in self.known:
            while match in known:
                known.remove(match)
                self.top = match

    def consider_calling(self, seat: int, laps: int) -> None:
        total = sum(self.known[seat]) + AVERAGE * len(self.unseen[seat])
        impatience = laps - PATIENT_LAPS if laps > PATIENT_LAPS else 0
        if total <= self.styles[seat].call_at + impatience:
            self.caller = seat

    def _worst(self, seat: int) -> float:
        known = self.known[seat]
        worst = POINTS[max(known)] if known else NOTHING
        if self.unseen[seat]:
            unseen = self.styles[seat].unseen if self.caller is None else AVERAGE
            if unseen > worst:
                return unseen
        return worst

    def _give_up_worst(self, seat: int) -> int:
        known, unseen = self.known[seat], self.unseen[seat]
        if unseen and (not known or self._worst(seat) > POINTS[max(known)]):
            return unseen.pop()
        known.sort()
        return known.pop()

    def _keep(self, seat: int, card: int) -> None:
        thrown = self._give_up_worst(seat)
        self.known[seat].append(card)
        self.throw(thrown)

    def _blind_swap(self, seat: int) -> None:
        known = self.known[seat]
        if not known or max(known) < AVERAGE:
            return
        # Any choice will do that is the same for each move tried in this deal.
        seats, pick = len(self.known), abs(self.top)
        rival = (seat + 1 + pick % (seats - 1)) % seats if self.caller is None else self.caller
        if theirs := self.known[rival] or self.unseen[rival]:
            known.sort()
            self.unseen[seat].append(theirs.pop(pick % len(theirs)))
            self.unseen[rival].append(known.pop())
