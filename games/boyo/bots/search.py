"""BOYO's part of the search: guessing the hidden cards, and trying a move in each guess."""

from collections.abc import Callable, Sequence
from random import Random

from games.boyo.bots.grades import AVERAGE, GRADE
from games.boyo.bots.notes import Notes
from games.boyo.bots.playout import Guess, Playout, Style
from games.boyo.state import Place
from games.boyo.view import View
from games.engine.moves import Move

CURIOUS = 10.5  # Above every card: any new one replaces one that is unseen.
OWN_STYLE = Style(unseen=CURIOUS, call_at=4)
RIVALS_CALL_AT = (2, 3, 4, 5, 6)  # Each guess supposes one of these for each rival.
LEAST_ODDS = 0.01  # So that a card is always found for a spot, and soon.


class Search:
    """A `Simulation`. `score` says how good each seat's points are for this one."""

    def __init__(
        self, notes: Notes, view: View, random: Random, score: Callable[[list[int]], float]
    ) -> None:
        self.notes, self.view, self.random, self.score = notes, view, random, score
        self.seats = range(len(view.spots))
        pool = notes.pool(view)
        self.pool = list(pool.elements())
        places = [place for seat in self.seats for place in view.places(seat)]
        self.faces = {place: GRADE[card] for place, card in notes.memory.known.items()}
        self.familiar = {place: self._owner_knows(place) for place in places}
        self.odds = {}
        for place in notes.unseen(places):
            odds = notes.odds(place)
            best = max(odds[grade] for grade in pool) or 1
            self.odds[place] = {grade: max(LEAST_ODDS, odds[grade] / best) for grade in pool}

    def __call__(self, moves: Sequence[Move]) -> list[float]:
        grades, guess = self._guess()
        top, caller = GRADE[self.view.discard], self.view.caller
        return [self.score(self._try(move, Playout(guess, top, caller), grades)) for move in moves]

    def _owner_knows(self, place: Place) -> bool:
        if place[0] == self.notes.seat:
            return place in self.faces
        return self.notes.clues.owner_knows(place)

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
        return grades, Guess(known, unseen, pool + pile, list(map(self._style, self.seats)))

    def _style(self, seat: int) -> Style:
        if seat == self.notes.seat:
            return OWN_STYLE
        curious = self.random.random() < self.notes.clues.curiosity(seat)
        return Style(CURIOUS if curious else AVERAGE, self.random.choice(RIVALS_CALL_AT))

    def _try(self, move: Move, playout: Playout, grades: dict[Place, int]) -> list[int]:
        seat = self.notes.seat
        if move.do == "call":
            playout.caller = seat
        elif move.do != "end_turn":
            self._play(move, playout, grades)
            if playout.caller is None:
                playout.consider_calling(seat, laps=0)
        return playout.finish(seat)

    def _play(self, move: Move, playout: Playout, grades: dict[Place, int]) -> None:
        """Make the move, and whatever is left of the turn before its call or end."""
        seat, held = self.notes.seat, GRADE[self.view.drawn or self.view.discard]

        def lift(place: Place) -> int:
            hands = playout.known if self.familiar[place] else playout.unseen
            hands[place[0]].remove(grades[place])
            return grades[place]

        if move.do == "draw":
            playout.draw(seat)
        elif move.spot is None:
            playout.throw(held)
        elif move.do in ("take", "swap"):
            playout.known[seat].append(held)
            playout.throw(lift((seat, move.spot)))
        elif move.rival is None or move.rival_spot is None:
            playout.known[seat].append(lift((seat, move.spot)))
            playout.place(seat, held)
        else:
            theirs = (move.rival, move.rival_spot)
            playout.unseen[move.rival].append(lift((seat, move.spot)))
            (playout.known if theirs in self.faces else playout.unseen)[seat].append(lift(theirs))
            playout.place(seat, held)
