"""The one place that lists the games."""

from games import boink, boyo
from games.engine.game import AnyGame


class UnknownGame(KeyError):
    """Something stored names a game that this release doesn't have."""


class _Catalog(dict[str, AnyGame]):
    def __missing__(self, key: str) -> AnyGame:
        raise UnknownGame(key)


_ALL: tuple[AnyGame, ...] = (boyo.GAME, boink.GAME)

GAMES = _Catalog({game.key: game for game in _ALL})
DEFAULT_GAME = _ALL[0]
