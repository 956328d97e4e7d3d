"""Which bots are on offer, and asking one for a move."""

import logging

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import asdict

from accounts.limits import Limit
from accounts.models import User
from games import workers
from games.catalog import GAMES
from games.engine import playback
from games.engine.bots import EXPERT, REGULAR, Tempo, Traits
from games.engine.coach import Remark
from games.engine.game import AnyGame
from games.engine.table_bots import brief, dice, new_bot
from games.models import BotProfile, Room
from games.services.errors import Refused
from games.services.play import log

logger = logging.getLogger(__name__)

HINTS = Limit("hints", most=30, seconds=60)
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


def hint(room: Room, user: User) -> tuple[Remark | None, int]:
    """What an expert would do and why, knowing what this player has seen, and at which entry."""
    match = room.match
    players = list(match.players.select_related("user")) if match else []
    people = [player for player in players if not player.bot]
    if match is None or [player.user for player in people] != [user]:
        raise Refused(_("Hints are for practice against bots."))
    if match.secret_until and not match.origin:
        raise Refused(_("There are no hints in a deal that others play too."))
    if not match.in_play:
        return None, 0
    if not HINTS.spend(user.pk):
        raise Refused(_("That’s a lot of hints. Try this one yourself!"))
    table, seat = log.load(match), people[0].seat
    bot, dealt = new_bot(table, seat, table.game.levels[EXPERT])
    brief(bot, table, seat, dealt)
    view, random = table.view(seat), dice(table, seat)
    move = bot.quick(view, random)
    if bot.needs_search(view):
        try:
            move = workers.search(bot, view, random).result(workers.SEARCH_SECONDS)
        except Exception as error:
            logger.warning("A search failed, so the hint is the quick move: %r", error)
    why = table.game.coach.why(playback.history(table, seat), move) if move else None
    return why, table.number
