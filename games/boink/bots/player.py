"""The Boink bot, at all three levels."""

from math import sqrt
from operator import add
from random import Random

from games.boink.bots.habits import habitual_move
from games.boink.bots.masks import BIT
from games.boink.bots.notes import Notes
from games.boink.bots.policy import CAREFUL, Style
from games.boink.bots.search import legal_moves, simulation
from games.boink.rules import BoinkEvent
from games.boink.view import View
from games.engine.bots import CASUAL, EXPERT, REGULAR, Traits
from games.engine.history import Scores, totals_of
from games.engine.moves import Move
from games.engine.options import Options
from games.engine.search import race, win_chance

LEVELS = {
    CASUAL: Traits(level=CASUAL, memory=0.5, mistakes=0.15, boldness=0.6, playouts=0),
    REGULAR: Traits(level=REGULAR, memory=1, mistakes=0, boldness=0.5, playouts=0),
    EXPERT: Traits(level=EXPERT, memory=1, mistakes=0, boldness=0.5, playouts=4000),
}

DARING_NERVE = 3  # The further threats that the boldest bot Boinks into.
DARING_START = 0.1  # The head start that it gives a Boink in a search.
SOUND_START = 0.004
TOLERANCE = 0.006
SPREAD = 1.0  # In tricks, for a match of one round.


class BoinkBot:
    def __init__(
        self, opening: View, options: Options, traits: Traits, seed: int, scores: Scores = ()
    ) -> None:
        self.seat = opening.seat
        self.traits = traits
        self.notes = Notes(opening, options)
        self._totals = totals_of(scores, len(opening.tokens))
        # With more rounds to come, each trick counts more evenly.
        self._spread = SPREAD * sqrt(int(options["rounds"]) - len(scores))
        self._random = Random(seed)
        self._slipping = self._random.random() < traits.mistakes
        self._gives_in = traits.gives_in(self._random)

    def witness(self, event: BoinkEvent) -> None:
        self.notes.witness(event, remembered=self._random.random() < self.traits.memory)
        self._slipping = self._random.random() < self.traits.mistakes
        self._gives_in = self.traits.gives_in(self._random)

    def needs_search(self, view: View) -> bool:
        if not self.traits.searches or self._slipping or len(legal_moves(view)) < 2:
            return False
        return self._habitual_move(view, self._sound_move(view)) is None

    def choose(self, view: View, random: Random) -> Move | None:
        return self._search(view, random) if self.needs_search(view) else self.quick(view, random)

    def quick(self, view: View, random: Random) -> Move | None:
        if view.turn is None or view.turn != self.seat:
            return None
        meant = random.choice(legal_moves(view)) if self._slipping else self._usual_move(view)
        return self._habitual_move(view, meant) or meant

    def _usual_move(self, view: View) -> Move:
        sound = self._sound_move(view)
        return (_grab(view) or sound) if self.traits.level == CASUAL else sound

    def _habitual_move(self, view: View, meant: Move) -> Move | None:
        return habitual_move(self.traits.habit, view, meant) if self._gives_in else None

    def _sound_move(self, view: View) -> Move:
        nerve = CAREFUL.nerve + DARING_NERVE * self.traits.daring
        return self.notes.position(view).sound_move(Style(eager=False, nerve=nerve))

    def _search(self, view: View, random: Random) -> Move:
        boink_start = DARING_START * self.traits.daring
        starts = {move: boink_start * (move.do == "boink") for move in legal_moves(view)}
        starts[self._sound_move(view)] += SOUND_START
        run = simulation(self.notes, view, random, self._score)
        return race(starts, run, self.traits.playouts, TOLERANCE)

    def _score(self, tricks: list[int]) -> float:
        assert self.seat is not None
        totals = list(map(add, self._totals, tricks))
        mine = totals.pop(self.seat)
        return win_chance(mine - max(totals), self._spread)


def _grab(view: View) -> Move | None:
    """A beginner goes for every trick with its highest card, without a thought for Boinks."""
    winners = [c for c in view.cards_for("play") if not view.trick or view.trick.is_raised_by(c)]
    return Move("play", view.seat, card=max(winners, key=BIT.__getitem__)) if winners else None
