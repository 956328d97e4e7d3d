"""A guided first round: a stacked deal and the moves to make on it."""

from msgspec import Struct

from games.engine.moves import Move
from games.engine.options import Options
from games.engine.shuffle import Shuffle

LEARNER = 0


class Beat(Struct, frozen=True):
    move: Move
    say: str
    point: str = ""  # Ids of the controls to light up, separated by spaces.


class Lesson(Struct, frozen=True):
    seats: int
    first: int
    options: Options
    shuffle: Shuffle
    beats: tuple[Beat, ...]
    afterwards: str  # Said once the beats run out and the round plays on freely.
