"""A stacked deal and the moves to make on it: a chapter of Learn, or a position to play on."""

from msgspec import Struct

from games.engine.moves import Move
from games.engine.options import Options
from games.engine.shuffle import Shuffle

LEARNER = 0


class Lesson(Struct, frozen=True):
    seats: int
    first: int
    options: Options
    shuffle: Shuffle
    moves: tuple[Move, ...]  # After them, the round plays on freely.
    set_up: int = 0  # How many of them are made before the learner arrives.
