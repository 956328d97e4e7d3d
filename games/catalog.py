"""The one place that lists the games."""

from games import boink, boyo
from games.engine.game import AnyGame

_ALL: tuple[AnyGame, ...] = (boyo.GAME, boink.GAME)

GAMES = {game.key: game for game in _ALL}
DEFAULT_GAME = _ALL[0]
