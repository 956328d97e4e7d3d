"""The contract between a game and the rest of the site.

A seat of `None` is a spectator when it looks, and the table itself when it moves.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, Protocol

from games.engine.bots import Bot, BotMaker, Tempo, Traits
from games.engine.cards import Card
from games.engine.coach import Coach
from games.engine.history import History
from games.engine.lesson import Lesson
from games.engine.moves import (
    EventT,
    EventT_contra,
    Move,
    StateT,
    StateT_contra,
    Step,
    Verbs,
    ViewT,
    ViewT_co,
)
from games.engine.opponents import Roster
from games.engine.options import Option, Options, Preset, Value, clean_options
from games.engine.shuffle import Shuffle


class Rules(Protocol[StateT, EventT]):
    """One round of the game, as pure functions over an immutable state."""

    def deal(self, options: Options, seats: int, first: int, shuffle: Shuffle) -> StateT: ...

    def legal_moves(self, state: StateT, seat: int | None) -> list[Move]: ...

    def apply(self, state: StateT, move: Move) -> Step[StateT, EventT]:
        """Make a move, or raise `IllegalMove`."""

    def waiting_for(self, state: StateT) -> tuple[int, ...]:
        """The seats that the round can't go on without."""

    def scores(self, state: StateT) -> tuple[int, ...] | None:
        """Each seat's score, once the round is over."""

    def ends_match(self, options: Options, totals: Sequence[int]) -> bool:
        """Whether these totals, after a round, end the match with rounds still to play."""

    def summary(self, state: StateT) -> dict[str, object]:
        """The position as `verify` prints it."""


class TableRules(Protocol[StateT_contra, ViewT, EventT_contra]):
    """What a live table adds to the rules. A record is checked without these."""

    def period(self, state: StateT_contra) -> Hashable:
        """A key that stays equal for as long as one deadline applies, such as one turn."""

    def allowance(self, state: StateT_contra, timer: int) -> float | None:
        """Seconds for a fresh period, given the host's timer (0 for none)."""

    def extra_time(self, move: Move) -> float: ...

    def timeout_move(self, state: StateT_contra) -> Move:
        """The next harmless move, when the deadline has passed."""

    def forced_move(self, state: StateT_contra) -> Move | None:
        """A move that the table makes at once, whatever the time."""

    def objection(self, move: Move, recent: Iterable[EventT_contra]) -> str | None:
        """Why a legal move is not allowed here, given the events so far, newest first."""

    def restrain(self, view: ViewT, recent: Iterable[EventT_contra]) -> ViewT:
        """Remove from the view any moves that these rules forbid just now."""

    def too_late(
        self, move: Move, then: ViewT, now: ViewT, since: Sequence[EventT_contra]
    ) -> str | None:
        """Why a click made on the `then` view is refused, if its target has changed since."""

    def pace(self, move: Move, view: ViewT, tempo: Tempo) -> float:
        """About how many seconds a bot waits before this move."""


class SlowRules(Protocol[StateT_contra, ViewT, EventT_contra]):
    """What changes at a table whose turns last days. Each move is legal by the ordinary rules."""

    FIXED: Options  # House rules that a slow match can only have with these values.
    WHY_FIXED: str
    REMEMBERS: bool  # Whether a seat is shown every card that it has seen.
    DELEGATION: str  # What a player can let the table do for them, if anything.

    def rulings(self, options: Options) -> tuple[str, ...]:
        """All this in words, for the lobby and the guide."""

    def table_move(
        self,
        state: StateT_contra,
        seen_by: Callable[[int], Iterable[EventT_contra]],
        delegated: Set[int],
    ) -> Move | None:
        """The move that the table makes now. `seen_by` gives a seat's events, newest first."""

    def is_table_move(self, state: StateT_contra, move: Move, delegated: Set[int]) -> bool:
        """Whether an automatic move is of a kind that the table makes for everyone."""

    def objection(self, state: StateT_contra, move: Move) -> str | None:
        """Why a player may not make this move by hand."""

    def restrain(self, view: ViewT) -> ViewT: ...


class Highlight(NamedTuple):
    title: str
    weight: float  # From 1 to 100. A replay picks the highest as its key moments.


class ReplayViews(Protocol[StateT_contra, ViewT_co, EventT_contra]):
    """What a game supplies for replays of finished matches. Events come oldest first."""

    HOW_ESTIMATED: str  # A sentence about `estimated_scores`, or nothing if they are exact.
    COMEBACK: int  # How far behind a winner must have been for taking the lead to be a real swing.

    def knew(self, state: StateT_contra, seat: int, events: Sequence[EventT_contra]) -> ViewT_co:
        """A seat's view, with every card that it has seen still showing."""

    def everything(self, state: StateT_contra, seat: int) -> ViewT_co: ...

    def attempts(
        self, events: Sequence[EventT_contra], scores: Sequence[int]
    ) -> Iterable[tuple[int, str, bool]]:
        """Each try at one of the game's `feats` in a round: (event's index, feat, success)."""

    def running_scores(self, state: StateT_contra) -> tuple[int, ...]:
        """What each seat would score if the round ended now."""

    def estimated_scores(
        self, states: Sequence[StateT_contra], events: Sequence[EventT_contra | None]
    ) -> Iterable[tuple[int, ...]]:
        """Each state's `running_scores`, going only by the events as one seat witnessed them.

        An event leads to the state of the same index, and the deal has none.
        """

    def highlight(self, event: EventT_contra) -> Highlight | None:
        """A name for this event, if it may be worth jumping to."""


@dataclass(frozen=True, eq=False, repr=False)
class Game(Generic[StateT, ViewT, EventT]):
    key: str
    name: str
    tagline: str
    seats: range
    options: tuple[Option, ...]  # One of them is "rounds".
    lowest_wins: bool
    goal: str  # How to win, in a few words.
    verbs: Verbs
    rules: Rules[StateT, EventT]
    view: Callable[[StateT, int | None], ViewT]
    table_rules: TableRules[StateT, ViewT, EventT]
    slow_rules: SlowRules[StateT, ViewT, EventT]
    bot: BotMaker[ViewT, EventT]
    levels: Mapping[str, Traits]
    roster: Roster
    yardsticks: Mapping[str, Callable[[ViewT], Bot[ViewT, EventT]]]  # To measure bots against.
    coach: Coach[ViewT, EventT]
    lessons: Mapping[str, Lesson]  # The chapters of Learn, in order. Their keys are stored.
    # From a seat's history and who was dealt to first: a stack for each shuffle so far.
    redeal: Callable[[History[ViewT, EventT], int, Random], Sequence[tuple[Card, ...]]]
    replay: ReplayViews[StateT, ViewT, EventT]
    feats: Mapping[str, str]  # Success rates for a profile, by key.
    house_rules: tuple[Option, ...] = ()  # More options, whose defaults are the rulebook's game.
    presets: tuple[Preset, ...] = ()
    differences: Callable[[Options], tuple[str, ...]] = lambda _: ()  # From the rulebook, in words.

    @property
    def all_options(self) -> tuple[Option, ...]:
        return (*self.options, *self.house_rules)

    @property
    def default_rounds(self) -> int:
        return int(self.clean_options({})["rounds"])

    def clean_options(self, given: Mapping[str, object]) -> dict[str, Value]:
        """A match's options. House rules are spelled out only if one of them is in force."""
        options = clean_options(self.all_options, given)
        return options if self.departures(options) else clean_options(self.options, given)

    def departures(self, options: Options) -> dict[str, Value]:
        """The house rules in force, which are those that differ from their defaults."""
        return {
            rule.key: options[rule.key]
            for rule in self.house_rules
            if options.get(rule.key, rule.default) != rule.default
        }

    def preset_of(self, options: Options) -> Preset | None:
        """The preset that has these house rules, whatever the number of rounds."""
        departures = self.departures(options)
        return next((p for p in self.presets if self.departures(p.options) == departures), None)

    def suits_slow_play(self, options: Options) -> bool:
        return all(options.get(key, fixed) == fixed for key, fixed in self.slow_rules.FIXED.items())

    def with_preset(self, options: Options, preset: Preset) -> dict[str, Value]:
        """Apply a preset, and keep any ordinary option that no preset could have set."""
        from_presets = {item for each in self.presets for item in each.options.items()}
        own = clean_options(self.options, options).items() - from_presets
        return self.clean_options({**dict(own), **preset.options})

    @property
    def seat_verbs(self) -> Verbs:
        """The kinds of move that a player can make, as opposed to the table."""
        return {do: keys for do, keys in self.verbs.items() if "seat" in keys}

    @property
    def max_seats(self) -> int:
        return self.seats[-1]

    @property
    def seat_range(self) -> str:
        return f"{self.seats[0]} to {self.max_seats} players"


AnyGame = Game[Any, Any, Any]


def chapter_after(game: AnyGame, chapter: str) -> str:
    """The key of the next chapter of Learn, or an empty string after the last."""
    keys = [*game.lessons, ""]
    return keys[keys.index(chapter) + 1] if chapter else ""
