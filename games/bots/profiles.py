"""Which bots are on offer, and asking one for a move."""

from msgspec import Struct
from msgspec.structs import asdict

from games.catalog import GAMES
from games.engine.bots import REGULAR, Tempo, Traits
from games.engine.game import AnyGame
from games.models import BotProfile, Room

SLOWNESS: dict[str, float] = {Room.Speed.SLOW: 1.6, Room.Speed.NORMAL: 1, Room.Speed.FAST: 0.5}


class Character(Struct, frozen=True):
    """How one seat's bot plays."""

    traits: Traits
    tempo: Tempo = Tempo()
    slowness: float = 1  # Multiplies every delay.

    @classmethod
    def of(
        cls, game: AnyGame, profile: BotProfile | None, level: str, speed: str = Room.Speed.NORMAL
    ) -> "Character":
        """With no profile, as for a stand-in, the game's own default for the level."""
        if profile is None:
            return cls(game.levels[level or REGULAR], slowness=SLOWNESS[speed])
        return cls(profile.traits, profile.tempo, SLOWNESS[speed])


def install_defaults() -> None:
    """For each game that has no profile at all, so that an admin's changes are never undone."""
    for game in GAMES.values():
        if not BotProfile.objects.filter(game_key=game.key).exists():
            for level, traits in game.levels.items():
                usual = asdict(traits) | {"playouts": None}  # So that it follows the level.
                BotProfile.objects.create(name=level.title(), game_key=game.key, **usual)


def offered(game: AnyGame) -> list[BotProfile]:
    return list(BotProfile.objects.filter(game_key=game.key, is_offered=True))


def find(game: AnyGame, name: str = "", level: str = REGULAR) -> BotProfile | None:
    """The offered profile with this name, or else of this level, or else any."""
    return min(offered(game), key=lambda p: (p.name != name, p.level != level), default=None)


def for_game(profile: BotProfile | None, game: AnyGame) -> BotProfile | None:
    """A seated bot's counterpart, once its room has switched game."""
    if profile is None:
        return find(game)
    return profile if profile.game_key == game.key else find(game, profile.name, profile.level)
