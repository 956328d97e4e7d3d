"""The BOYO bot, at all three levels."""

from random import Random

from games.boyo.bots.habits import FORGETS_SWAPS, MISSES_TAPS, habitual_move
from games.boyo.bots.judgement import Judgement
from games.boyo.bots.notes import Notes
from games.boyo.bots.outlook import Outlook
from games.boyo.bots.search import Search
from games.boyo.bots.taps import sure_taps
from games.boyo.rule_set import LOST_CALL_POINTS
from games.boyo.state import THROWS, BoyoEvent, Phase
from games.boyo.view import View
from games.engine.bots import CASUAL, EXPERT, REGULAR, Traits
from games.engine.history import Scores, totals_of
from games.engine.moves import Move
from games.engine.options import Options
from games.engine.search import race

LEVELS = {
    CASUAL: Traits(level=CASUAL, memory=0.85, mistakes=0.15, boldness=0.65, playouts=0),
    REGULAR: Traits(level=REGULAR, memory=1, mistakes=0, boldness=0.5, playouts=0),
    EXPERT: Traits(level=EXPERT, memory=1, mistakes=0, boldness=0.5, playouts=9000),
}

DARING_NERVE = 8  # The further points that the boldest bot calls with.
DARING_START = 0.25  # The head start that it gives a call in a search.
CASUAL_CURIOSITY = 1.0
# A casual bot takes its rivals' hands for average, so it soon believes that it leads. To keep it
# from calling before anyone knows their cards, it needs a better hand for each lap it is early.
CASUAL_LAPS = 6
CASUAL_SHYNESS = 4
SLIP = 5  # The most points that a mistake throws away.

# A search tries the few moves that rule of thumb puts within so many points of its favourite.
SHORTLIST = 4
CLOSE = 3.5
CLOSE_CALL = 6
# A move's handicap for each of those points. It is larger without taps, where playouts are rougher.
HANDICAP = {"all": 0.003, "first": 0.003, "off": 0.012}
TOLERANCE = 0.004


class BoyoBot:
    def __init__(
        self, opening: View, options: Options, traits: Traits, seed: int, scores: Scores = ()
    ) -> None:
        self.notes = Notes(opening, reads_rivals=traits.level != CASUAL)
        self.seat = self.notes.seat
        self.traits = traits
        totals, rounds = totals_of(scores, len(opening.spots)), int(options["rounds"]) - len(scores)
        self._outlook = Outlook(opening.rules, self.seat, totals, rounds)
        self._random = Random(seed)
        self._slipping = self._errs()
        self._misread = self._glance()
        self._habit = self._urge()

    def witness(self, event: BoyoEvent) -> None:
        buried = len(self.notes.buried)
        self.notes.witness(event)
        if len(self.notes.buried) > buried and not self._remembers():
            self.notes.buried.pop()
        if event.move.do in THROWS:
            self._misread = self._glance()
            self._habit = self._urge()
        if event.move.seat != self.seat:
            return
        if self._habit == FORGETS_SWAPS and event.move.do in THROWS:
            for place in event.changed:
                self.notes.memory.known.pop(place, None)
        self._slipping = self._errs()
        if event.is_wrong_tap:
            self._misread = 0
        if event.ends_turn:
            known = self.notes.memory.known
            for place in [place for place in known if not self._remembers()]:
                del known[place]

    def needs_search(self, view: View) -> bool:
        return bool(self._shortlist(view))

    def choose(self, view: View, random: Random) -> Move | None:
        if shortlist := self._shortlist(view):
            search = Search(self.notes, view, random, self._outlook)
            return race(shortlist, search, self.traits.playouts, TOLERANCE)
        return self.quick(view, random)

    def quick(self, view: View, random: Random) -> Move | None:
        if view.phase is Phase.PEEK:
            return opening_move(view, self.seat)
        if (tap := self._tap(view)) or view.turn != self.seat:
            return tap
        judgement = self._judgement(view)
        if move := habitual_move(self._habit, judgement):
            return move
        if not self._slipping:
            return judgement.free_peek() or next(iter(judgement.choices()))
        best, *slips = (move for move, loss in judgement.choices().items() if loss <= SLIP)
        return random.choice(slips or [best])

    def _remembers(self) -> bool:
        return self._random.random() < self.traits.memory

    def _errs(self) -> bool:
        return self._random.random() < self.traits.mistakes

    def _glance(self) -> int:
        """Pick by how many ranks it misreads a new discard, which is usually 0."""
        return self._random.choice((-1, 1)) if self._errs() else 0

    def _urge(self) -> str:
        """The habit that it gives in to until the next discard, if any."""
        return self.traits.habit if self.traits.gives_in(self._random) else ""

    def _tap(self, view: View) -> Move | None:
        if self._habit == MISSES_TAPS:
            return None
        return next(iter(sure_taps(self.notes, view, self._misread)), None)

    def _judgement(self, view: View) -> Judgement:
        nerve = DARING_NERVE * self.traits.daring
        if self.traits.level != CASUAL:
            return Judgement(self.notes, view, nerve)
        early = max(0, CASUAL_LAPS - view.turns // len(view.spots))
        return Judgement(self.notes, view, nerve - CASUAL_SHYNESS * early, CASUAL_CURIOSITY)

    def _shortlist(self, view: View) -> dict[Move, float]:
        """The moves that a search should choose among, with their head starts, if any."""
        if not self.traits.searches or self._slipping or view.turn != self.seat or self._tap(view):
            return {}
        judgement = self._judgement(view)
        if judgement.free_peek() or _is_beyond_playouts(view):
            return {}
        if habitual_move(self._habit, judgement):
            return {}
        choices, close = judgement.choices(), CLOSE
        if view.phase is Phase.PLACED:
            # Rule of thumb knows nothing of the match's score, and only guesses at the stakes.
            close = CLOSE_CALL + abs(self._outlook.lead) + LOST_CALL_POINTS * view.rules.call_stakes
        if peeks := [move for move in choices if move.do in ("peek_own", "peek_rival")]:
            # A peek rules out only keeping the card, so a swap is its only real alternative.
            choices = {m: loss for m, loss in choices.items() if m in peeks or m.do == "swap"}
        call_start = DARING_START * self.traits.daring
        starts = {
            move: call_start * (move.do == "call") - HANDICAP[view.rules.taps] * loss
            for move, loss in list(choices.items())[:SHORTLIST]
            if loss <= close
        }
        return starts if len(starts) > 1 else {}


def _is_beyond_playouts(view: View) -> bool:
    """Whether playouts would misjudge this: without taps, they can't value knowing a card."""
    is_placing = view.drawn is not None and not view.may("blind_swap")
    return is_placing and view.rules.taps == "off" and view.caller is None


def opening_move(view: View, seat: int) -> Move | None:
    if view.may("peek"):
        return Move("peek", *next(place for place in view.places(seat) if place not in view.faces))
    return Move("ready", seat) if view.may("ready") else None
