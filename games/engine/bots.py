"""The interface that every bot implements, and the traits that an admin can tune."""

from random import Random
from typing import Protocol

from msgspec import Struct

from games.engine.history import Scores
from games.engine.moves import EventT_contra, Move, ViewT_contra
from games.engine.options import Options

LEVELS = ("casual", "regular", "expert")
CASUAL, REGULAR, EXPERT = LEVELS


class Traits(Struct, frozen=True, kw_only=True):
    level: str  # One of LEVELS, which selects the strategy.
    memory: float  # From 0, soon forgetting what it saw, to 1, forgetting nothing.
    mistakes: float  # The chance, from 0 to 1, that a decision goes wrong.
    boldness: float  # From 0 to 1; 0.5 is neutral.
    playouts: int  # The most that one search may use.
    habit: str = ""  # A key of its game's habits, if it has one.
    habit_rate: float = 1  # The chance, from 0 to 1, that it gives in to the habit.

    @property
    def searches(self) -> bool:
        return self.level == EXPERT and self.playouts > 0

    @property
    def daring(self) -> float:
        """Boldness from -1 to 1, so that neutral adds nothing."""
        return 2 * self.boldness - 1

    def gives_in(self, random: Random) -> bool:
        """Roll for the habit. A bot without one rolls nothing, so its other rolls stay the same."""
        return bool(self.habit) and random.random() < self.habit_rate


class Habit(Struct, frozen=True):
    """A lapse that a player can notice. Neither text is translated yet."""

    name: str
    line: str  # Tells a player what to look for.


class Tempo(Struct, frozen=True):
    """Seconds that a bot takes at a live table."""

    think: float = 1.5
    tap: float = 1.1  # Before a move out of turn.


class Bot(Protocol[ViewT_contra, EventT_contra]):
    """Plays one seat for one round, from that seat's events and views alone.

    Only `witness` changes a bot, so it can be asked twice, or pickled and asked elsewhere.
    """

    def witness(self, event: EventT_contra) -> None: ...

    def choose(self, view: ViewT_contra, random: Random) -> Move | None:
        """The move to make now, or `None` to wait."""

    def needs_search(self, view: ViewT_contra) -> bool:
        """Whether `choose` would be slow."""
        return False

    def quick(self, view: ViewT_contra, random: Random) -> Move | None:
        """The move to make without a search, for when a search fails."""
        return self.choose(view, random)


class BotMaker(Protocol[ViewT_contra, EventT_contra]):
    def __call__(
        self,
        opening: ViewT_contra,
        options: Options,
        traits: Traits,
        seed: int,
        scores: Scores = (),
    ) -> Bot[ViewT_contra, EventT_contra]:
        """A bot for one round, from its seat's view of the deal and the earlier rounds' scores."""


BOT_NAMES = ("Pixel", "Gizmo", "Widget", "Bolt", "Dynamo", "Chip", "Servo", "Fuse", "Rivet", "Cog")
