"""Simple baseline players. Changing them would invalidate the published arena results."""

from random import Random

from games.boyo.bots.grades import grading_of
from games.boyo.bots.player import opening_move
from games.boyo.memory import Memory
from games.boyo.state import BoyoEvent, Phase, Place
from games.boyo.view import View
from games.engine.bots import Bot
from games.engine.cards import Card
from games.engine.moves import Move

WORTH_TAKING = 3
LEAST_SAVING = 2
CALL_AT = 4
PATIENT_TURNS = 12


class Plain(Bot[View, BoyoEvent]):
    def __init__(self, opening: View) -> None:
        assert opening.seat is not None
        self.seat = opening.seat
        self.memory = Memory()
        self._points, self._average = opening.rules.points, grading_of(opening.rules).average

    def witness(self, event: BoyoEvent) -> None:
        self.memory.witness(event)

    def choose(self, view: View, random: Random) -> Move | None:
        if view.phase is Phase.PEEK:
            return opening_move(view, self.seat)
        if (tap := self._tap(view)) or view.turn != self.seat:
            return tap
        if view.drawn:
            return self._use_power(view, random) or self._place(view, view.drawn)
        if view.may("take") and self._points(view.discard) <= WORTH_TAKING:
            place = self._to_replace(view)
            if self._value(place) - self._points(view.discard) >= LEAST_SAVING:
                return Move("take", *place)
        if view.may("draw"):
            return Move("draw", self.seat)
        turn = view.turns // len(view.spots) + 1
        total = sum(map(self._value, view.places(self.seat)))
        calls = view.may("call") and total <= CALL_AT + max(0, turn - PATIENT_TURNS)
        return Move("call" if calls else "end_turn", self.seat)

    def _tap(self, view: View) -> Move | None:
        for place in view.places(self.seat) if view.may("tap") else ():
            card = self.memory.known.get(place)
            if card and card.rank == view.discard.rank and self._points(card) > 0:
                return Move("tap", *place)
        return None

    def _use_power(self, view: View, random: Random) -> Move | None:
        theirs = view.targets()
        if view.may("peek_own") and (unseen := self._unseen(view.places(self.seat))):
            return Move("peek_own", *unseen[0])
        if view.may("peek_rival") and (unseen := self._unseen(theirs)):
            return Move("peek_rival", self.seat, None, *random.choice(unseen))
        if view.may("blind_swap"):
            random.shuffle(theirs)
            worst, best = self._worst(view), min(theirs, key=self._value)
            if self._value(best) < self._value(worst):
                return Move("blind_swap", *worst, *best)
        return None

    def _place(self, view: View, drawn: Card) -> Move:
        if view.may("swap") and self._value(worst := self._worst(view)) > self._points(drawn):
            return Move("swap", *worst)
        return Move("discard", self.seat)

    def _to_replace(self, view: View) -> Place:
        return self._worst(view)

    def _worst(self, view: View) -> Place:
        return max(view.places(self.seat), key=self._value)

    def _unseen(self, places: list[Place]) -> list[Place]:
        return [place for place in places if place not in self.memory.known]

    def _value(self, place: Place) -> float:
        card = self.memory.known.get(place)
        return self._points(card) if card else self._average


class Curious(Plain):
    """Until someone calls, each new card replaces one that it hasn't seen."""

    def _place(self, view: View, drawn: Card) -> Move:
        place = self._to_explore(view) if view.may("swap") else None
        return Move("swap", *place) if place else super()._place(view, drawn)

    def _to_replace(self, view: View) -> Place:
        return self._to_explore(view) or self._worst(view)

    def _to_explore(self, view: View) -> Place | None:
        unseen = self._unseen(view.places(self.seat))
        return unseen[0] if unseen and view.caller is None else None


YARDSTICKS = {"plain": Plain, "curious": Curious}
