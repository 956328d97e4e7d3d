"""The playouts that the coach compares: of a turn's choices, and also of taps and peeks."""

from collections.abc import Sequence
from functools import partial
from math import sqrt
from operator import add
from random import Random

from games.boyo.bots.grades import GRADE
from games.boyo.bots.notes import Notes
from games.boyo.bots.outlook import ROUND_SPREAD, lead_of, rounds_to_come
from games.boyo.bots.playout import Playout
from games.boyo.bots.search import Search
from games.boyo.legality import OPENING_PEEKS
from games.boyo.state import TAPS, BoyoEvent, Phase, Place, tapped_place
from games.boyo.view import View
from games.engine.comparison import Measure, Result, chance_of_winning
from games.engine.history import History, totals_of
from games.engine.moves import Move

HALF_MARK = 2.0  # In points of lead over the best rival.
WAIT = Move("wait")  # Neither tapping nor peeking.


def measure_of(history: History[View, BoyoEvent]) -> Measure:
    rules, before = history.opening.rules, totals_of(history.scores, len(history.opening.spots))
    later = int(history.options["rounds"]) - len(history.scores) - 1

    def chance(result: Result) -> float:
        totals = list(map(add, before, result))
        drift = ROUND_SPREAD[rules.call_stakes] * sqrt(rounds_to_come(rules, totals, later))
        return chance_of_winning(history.seat, [-total for total in totals], drift)

    return Measure(chance, partial(lead_of, history.seat), HALF_MARK)


class WhatIf(Search[Result]):
    """A `peek` stands for all the opening peeks that are left."""

    def __init__(self, notes: Notes, view: View, random: Random) -> None:
        super().__init__(notes, view, random, tuple)
        self._matches = {GRADE[card] for card in GRADE if card.rank == view.discard.rank}
        if view.phase is Phase.PEEK:
            for rival in set(self.seats) - view.ready - {notes.seat}:
                self._finish_peeking(rival)

    def __call__(self, moves: Sequence[Move]) -> list[Result]:
        if not any(move == WAIT or move.do in TAPS for move in moves):
            return super().__call__(moves)
        grades, guess = self._guess()
        # From the bottom of the deck, so that everyone draws the same cards with it or without.
        penalty = guess.stock[self.view.deck - 1] if self.view.deck or self.notes.buried else None
        results = []
        for move in moves:
            playout = Playout(guess, GRADE[self.view.discard], self.view.caller)
            if move.do in TAPS:
                self._tap(move, playout, grades, penalty)
            elif move.do == "peek":
                for _ in range(OPENING_PEEKS - len(self.view.faces)):
                    playout.peek_own(self.notes.seat)
            results.append(self._play_on(playout))
        return results

    def _finish_peeking(self, rival: int) -> None:
        """A rival who is slower to get ready won't play blind for that."""
        seen_first = sorted(self.view.places(rival), key=self.familiar.__getitem__, reverse=True)
        self.familiar |= dict.fromkeys(seen_first[:OPENING_PEEKS], True)

    def _tap(
        self, tap: Move, playout: Playout, grades: dict[Place, int], penalty: int | None
    ) -> None:
        assert tap.spot is not None
        seat, place = self.notes.seat, tapped_place(tap)
        if grades[place] in self._matches:
            self._lift(place, playout, grades)
            if tap.do == "tap_rival":
                playout.unseen[place[0]].append(self._lift((seat, tap.spot), playout, grades))
        elif penalty is not None:
            playout.unseen[seat].append(penalty)

    def _play_on(self, playout: Playout) -> Result:
        """From any moment. A view doesn't say who is to start, so this seat does."""
        view, seat = self.view, self.notes.seat
        if view.turn is None:
            return playout.finish((seat if view.caller is None else view.caller) - 1)
        if view.phase is Phase.START:
            return playout.finish(view.turn - 1)
        if view.drawn:
            playout.place(seat, GRADE[view.drawn], used_power=not view.may("swap"))
        elif view.phase is Phase.DRAWN:
            playout.draw(view.turn)
        if playout.caller is None:
            playout.consider_calling(view.turn, laps=0)
        return playout.finish(view.turn)
