"""BOYO's part of the search: guessing the hidden cards, and trying a move in each guess."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Generic

from games.boyo.bots.grades import GRADE
from games.boyo.bots.judgement import CALL_AT
from games.boyo.bots.notes import Notes
from games.boyo.bots.playout import Guess, Playout, Style
from games.boyo.rule_set import POWERS
from games.boyo.state import Place
from games.boyo.view import View
from games.engine.moves import Move
from games.engine.search import ScoreT

# Any new card below this replaces one that is unseen. Without taps, knowing one is worth less.
CURIOUS = {"all": 10.5, "first": 10.5, "off": 8.5}
# When a player calls in a playout, in points beside `CALL_AT`. Each guess picks one for each rival.
OWN_NERVE = -1
RIVALS_NERVE = (-3, -2, -1, 0, 1)
LEAST_ODDS = 0.01  # So that a card is always found for a spot, and soon.


class Search(Generic[ScoreT]):
    """A `Simulation`. `score` rates a playout's final scores for this seat."""

    def __init__(
        self, notes: Notes, view: View, random: Random, score: Callable[[Sequence[int]], ScoreT]
    ) -> None:
        self.notes, self.view, self.random, self.score = notes, view, random, score
        self.seats = range(len(view.spots))
        pool = notes.pool(view)
        self.pool = list(pool.elements())
        places = [place for seat in self.seats for place in view.places(seat)]
        self.faces = {place: GRADE[card] for place, card in notes.memory.known.items()}
        self.familiar = {place: self._owner_knows(place) for place in places}
        self.spies = self._spies(places) if view.rules.tap_rivals else []
        self.call_at, self.curious = CALL_AT[view.rules.taps], CURIOUS[view.rules.taps]
        self.odds = {}
        for place in notes.unseen(places):
            odds = notes.odds(place)
            best = max(odds[grade] for grade in pool) or 1
            self.odds[place] = {grade: max(LEAST_ODDS, odds[grade] / best) for grade in pool}

    def __call__(self, moves: Sequence[Move]) -> list[ScoreT]:
        grades, guess = self._guess()
        top, caller = GRADE[self.view.discard], self.view.caller
        return [self.score(self._try(move, Playout(guess, top, caller), grades)) for move in moves]

    def _owner_knows(self, place: Place) -> bool:
        if place[0] == self.notes.seat:
            return place in self.faces
        return self.notes.clues.owner_knows(place)

    def _spies(self, places: list[Place]) -> list[tuple[int, Place]]:
        """Who has seen a card in another's hand. This seat comes last, so that it overrides."""
        seat, seen_by = self.notes.seat, self.notes.clues.seen_by
        rivals = [(spy, place) for place in places for spy in sorted(seen_by[place] - {seat})]
        own = [(seat, place) for place in self.faces]
        return [(spy, place) for spy, place in rivals + own if spy != place[0]]

    def _guess(self) -> tuple[dict[Place, int], Guess]:
        chance, pool, grades = self.random.random, self.pool.copy(), self.faces.copy()
        for place, odds in self.odds.items():
            index = int(chance() * len(pool))
            while chance() > odds[pool[index]]:
                index = int(chance() * len(pool))
            grades[place] = pool.pop(index)

        known: list[list[int]] = [[] for _ in self.seats]
        unseen: list[list[int]] = [[] for _ in self.seats]
        for place, familiar in self.familiar.items():
            (known if familiar else unseen)[place[0]].append(grades[place])
        pile = [*self.notes.buried, GRADE[self.view.discard]]
        for cards in (pool, pile):
            cards.sort(key=lambda _: chance())
        spied = {grades[place]: (spy, place[0]) for spy, place in self.spies}
        styles = list(map(self._style, self.seats))
        return grades, Guess(self.notes.grading, known, unseen, spied, pool + pile, styles)

    def _style(self, seat: int) -> Style:
        if seat == self.notes.seat:
            return Style(self.curious, self.call_at + OWN_NERVE)
        curious = self.random.random() < self.notes.clues.curiosity(seat)
        unseen = self.curious if curious else self.notes.grading.average
        return Style(unseen, self.call_at + self.random.choice(RIVALS_NERVE))

    def _try(self, move: Move, playout: Playout, grades: dict[Place, int]) -> tuple[int, ...]:
        seat = self.notes.seat
        if move.do == "call":
            playout.call(seat)
        elif move.do != "end_turn":
            self._play(move, playout, grades)
            if playout.caller is None:
                playout.consider_calling(seat, laps=0)
        return playout.finish(seat)

    def _lift(self, place: Place, playout: Playout, grades: dict[Place, int]) -> int:
        hands = playout.known if self.familiar[place] else playout.unseen
        hands[place[0]].remove(grades[place])
        return grades[place]

    def _play(self, move: Move, playout: Playout, grades: dict[Place, int]) -> None:
        """Make the move, and whatever is left of the turn before its call or end."""
        seat, held = self.notes.seat, GRADE[self.view.drawn or self.view.discard]
        lift = partial(self._lift, playout=playout, grades=grades)
        mine = (seat, move.spot or 0)
        theirs = (move.rival or 0, move.rival_spot or 0)
        match move.do:
            case "draw":
                playout.draw(seat)
            case "discard":
                playout.throw(seat, held)
            case "take" | "swap":
                playout.known[seat].append(held)
                playout.throw(seat, lift(mine))
            case "peek_own":
                playout.known[seat].append(lift(mine))
            case "peek_rival":
                playout.peek_rival(seat, theirs[0], grades[theirs])
            case "blind_swap":
                playout.blind_swap(seat, lift(mine), theirs[0], lift(theirs))
                if theirs in self.faces:
                    playout.known[seat].append(playout.unseen[seat].pop())
        if move.do in POWERS:
            playout.place(seat, held, used_power=True)
