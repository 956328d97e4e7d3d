"""A match: rounds of one game, and who won them."""

from math import inf
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from games.engine.game import AnyGame
from games.engine.history import Scores, totals_of
from games.engine.moves import IllegalMove, Move, Step
from games.engine.options import Options
from games.engine.shuffle import Shuffle
from games.engine.text import gettext_noop


class Match(Struct, frozen=True, gc=False):
    game: AnyGame
    options: Options
    seats: int
    first: int
    shuffles: tuple[Shuffle, ...] = ()  # One for each round dealt.
    scores: Scores = ()
    state: Any = None  # The latest round.

    @property
    def rounds(self) -> int:
        return int(self.options["rounds"])

    @property
    def in_round(self) -> bool:
        return len(self.shuffles) > len(self.scores)

    def first_in(self, round_index: int) -> int:
        return (self.first + round_index) % self.seats

    @property
    def finished(self) -> bool:
        if self.in_round:
            return False
        ends_early = self.game.rules.ends_match(self.options, self.totals)
        return ends_early or len(self.scores) == self.rounds

    @property
    def totals(self) -> tuple[int, ...]:
        return totals_of(self.scores, self.seats)

    def places(self, last: frozenset[int] = frozenset()) -> tuple[int, ...]:
        """Each seat's place so far, from 1. Equal totals share one, as do the seats put `last`."""
        sign = 1 if self.game.lowest_wins else -1
        merits = [inf if seat in last else sign * total for seat, total in enumerate(self.totals)]
        return tuple(1 + sum(other < merit for other in merits) for merit in merits)

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.finished:
            return ()
        return tuple(seat for seat, place in enumerate(self.places()) if place == 1)

    def deal(self, shuffle: Shuffle) -> Self:
        if self.in_round:
            raise IllegalMove(gettext_noop("The round before it is not finished."))
        if self.finished:
            raise IllegalMove(gettext_noop("The match is already over."))
        first = self.first_in(len(self.shuffles))
        state = self.game.rules.deal(self.options, self.seats, first, shuffle)
        return replace(self, shuffles=(*self.shuffles, shuffle), state=state)

    def play(self, move: Move) -> tuple[Self, Step[Any, Any]]:
        if not self.in_round:
            raise IllegalMove(gettext_noop("The round is over."))
        if move.seat is not None and move.seat >= self.seats:
            raise IllegalMove(gettext_noop("There is no such seat at this table."))
        step = self.game.rules.apply(self.state, move)
        row = self.game.rules.scores(step.state)
        scores = self.scores if row is None else (*self.scores, row)
        return replace(self, state=step.state, scores=scores), step
