"""The accuracy of each shipped opponent, as `make measure-coach ARGS=--save` last found it.

A figure is kept with the traits that it was measured for, so a retuned bot has none.
"""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from games.engine.bots import Traits

FILE = Path(__file__).with_suffix(".json")


class Measured(Struct, frozen=True):
    game: str
    traits: Traits
    accuracy: float
    rounds: int


def read() -> list[Measured]:
    return msgspec.json.decode(FILE.read_bytes(), type=list[Measured])


@cache
def of_game(game_key: str) -> dict[Traits, float]:
    return {each.traits: each.accuracy for each in read() if each.game == game_key}
