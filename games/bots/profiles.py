"""Which bots are on offer, and asking one for a move."""

from collections.abc import Iterable, Iterator
from itertools import count
from math import inf

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from games.engine.bots import REGULAR, Tempo, Traits
from games.engine.game import AnyGame
from games.models import BotProfile, Player, Room

SLOWNESS: dict[str, float] = {Room.Speed.SLOW: 1.6, Room.Speed.NORMAL: 1, Room.Speed.FAST: 0.5}
NUMBERED_LENGTH = 17  # Leaves room for a number in a seat's name.


class Character(Struct, frozen=True):
    """How one seat's bot plays."""

    traits: Traits
    tempo: Tempo = Tempo()
    slowness: float = 1  # Multiplies every delay.

    @classmethod
    def of(cls, game: AnyGame, player: Player, speed: str = Room.Speed.NORMAL) -> "Character":
        """With no profile, as for a stand-in, the game's own default for the level."""
        if player.fixed_character:
            return replace(convert(player.fixed_character, cls), slowness=SLOWNESS[speed])
        if (profile := player.bot_profile) is None:
            return cls(game.levels[player.bot or REGULAR], slowness=SLOWNESS[speed])
        return cls(profile.traits, profile.tempo, SLOWNESS[speed])


def fixed_player(profile: BotProfile, name: str) -> Player:
    """An unsaved bot that plays a whole match as its profile is now."""
    character = to_builtins(Character(profile.traits, profile.tempo))
    return Player(label=name, bot=profile.level, bot_profile=profile, fixed_character=character)


def offered(game: AnyGame) -> list[BotProfile]:
    """Weakest first, and then any that have yet to be rated."""
    found = BotProfile.objects.filter(game_key=game.key, is_offered=True).select_related("trial")
    return sorted(found, key=lambda each: inf if (rating := each.rating) is None else rating)


def find(game: AnyGame, name: str = "", level: str = REGULAR) -> BotProfile | None:
    return pick(offered(game), name, level)


def pick(among: Iterable[BotProfile], name: str = "", level: str = REGULAR) -> BotProfile | None:
    """The profile with this name, or else the plainest of this level, or else any."""
    return min(
        among, key=lambda p: (p.name != name, p.level != level, bool(p.habit), p.pk), default=None
    )


def numbered_names(profile: BotProfile) -> Iterator[str]:
    """Endless names for a table of this profile's bots: "Pip", "Pip 2" and so on."""
    yield profile.name
    yield from (f"{profile.name[:NUMBERED_LENGTH]} {number}" for number in count(2))


def for_game(profile: BotProfile | None, game: AnyGame) -> BotProfile | None:
    """A seated bot's counterpart, once its room has switched game."""
    if profile is None:
        return find(game)
    return profile if profile.game_key == game.key else find(game, profile.name, profile.level)
