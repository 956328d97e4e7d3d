"""A sound BOYO player with a perfect memory and no search."""

from random import Random
from statistics import fmean

from games.boyo.cards import PACK, points
from games.boyo.memory import Memory
from games.boyo.state import BoyoEvent, Phase, Place
from games.boyo.view import View
from games.engine.cards import Card
from games.engine.moves import Move

UNSEEN = fmean(points(card) for card in PACK)
# Knowing a card is worth points in itself: it can be tapped, or replaced with purpose.
CURIOSITY = 3.0
CALL_AT = 5
PATIENT_LAPS = 8  # After these it settles for one point more each lap.


class BoyoBot:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.memory = Memory()

    def witness(self, event: BoyoEvent) -> None:
        self.memory.witness(event)

    def choose(self, view: View, random: Random) -> Move | None:
        if view.phase is Phase.PEEK:
            return self._open(view)
        if tap := self._tap(view):
            return tap
        if view.turn != self.seat:
            return None
        if view.drawn:
            return self._use_power(view, random) or self._place(view, view.drawn)
        if view.may("call") and self._is_ahead(view):
            return Move("call", self.seat)
        if view.may("take") and points(view.discard) <= 3:
            worst = self._worst(view)
            if self._burden(view, worst) - points(view.discard) >= 2:
                return Move("take", *worst)
        return Move("draw" if view.may("draw") else "end_turn", self.seat)

    def _open(self, view: View) -> Move | None:
        if view.may("peek"):
            return Move("peek", *self._unseen(view.places(self.seat))[0])
        return Move("ready", self.seat) if view.may("ready") else None

    def _tap(self, view: View) -> Move | None:
        if view.may("tap"):
            for place in view.places(self.seat):
                card = self.memory.known.get(place)
                if card and card.rank == view.discard.rank and points(card) > 0:
                    return Move("tap", *place)
        return None

    def _use_power(self, view: View, random: Random) -> Move | None:
        rivals = [seat for seat in range(len(view.spots)) if seat != self.seat]
        theirs = [place for rival in rivals for place in view.places(rival)]
        if view.may("peek_own") and (unseen := self._unseen(view.places(self.seat))):
            return Move("peek_own", *unseen[0])
        if view.may("peek_rival") and (unseen := self._unseen(theirs)):
            return Move("peek_rival", self.seat, None, *random.choice(unseen))
        if view.may("blind_swap"):
            random.shuffle(theirs)
            mine, best = max(view.places(self.seat), key=self._value), min(theirs, key=self._value)
            if self._value(mine) - self._value(best) >= 2:
                return Move("blind_swap", *mine, *best)
        return None

    def _place(self, view: View, drawn: Card) -> Move:
        if view.may("swap") and self._burden(view, worst := self._worst(view)) > points(drawn):
            return Move("swap", *worst)
        return Move("discard", self.seat)

    def _is_ahead(self, view: View) -> bool:
        totals = [sum(map(self._value, view.places(seat))) for seat in range(len(view.spots))]
        mine = totals.pop(self.seat)
        impatience = max(0, view.turns // len(view.spots) - PATIENT_LAPS)
        return mine <= min(CALL_AT, *totals) + impatience

    def _unseen(self, places: list[Place]) -> list[Place]:
        return [place for place in places if place not in self.memory.known]

    def _value(self, place: Place) -> float:
        card = self.memory.known.get(place)
        return points(card) if card else UNSEEN

    def _burden(self, view: View, place: Place) -> float:
        curious = view.caller is None and place not in self.memory.known
        return self._value(place) + CURIOSITY * curious

    def _worst(self, view: View) -> Place:
        return max(view.places(self.seat), key=lambda place: self._burden(view, place))
