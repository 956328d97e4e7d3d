"""The default choices for a match against bots, taken from a person's earlier matches."""

from collections import Counter, defaultdict
from typing import NamedTuple

from accounts.models import User
from games.bots import profiles
from games.catalog import GAMES
from games.engine.bots import CASUAL
from games.engine.game import AnyGame
from games.engine.options import Options
from games.models import BotProfile, Player, Room
from games.rooms.services import last_rules

DEFAULT_BOTS = 3
MATCHES_SEARCHED = 50  # So that the home page costs the same however long a history is.


class Choices(NamedTuple):
    game: AnyGame
    bots: int
    profile: BotProfile
    options: Options
    speed: str = Room.Speed.NORMAL
    shows_seen: bool = False

    @property
    def fields(self) -> dict[str, str | int]:
        """These choices as the practice form's data."""
        return {
            "game": self.game.key,
            "bots": self.bots,
            "profile": self.profile.name,
            "speed": self.speed,
            "shows_seen": self.shows_seen,
            **self.options,
        }


def first_choices(game: AnyGame, user: User | None) -> Choices | None:
    """The choices for someone new to the game, or `None` if it has no bots on offer."""
    profile = profiles.find(game, level=CASUAL)
    if profile is None:
        return None
    return Choices(game, DEFAULT_BOTS, profile, last_rules.of(user).get(game.key, {}))


def last_choices(user: User | None) -> dict[str, Choices]:
    """The choices of the latest match against bots in each game, most recent game first."""
    found = {}
    for key, rivals in (_last_bots(user) if user else {}).items():
        kinds = Counter((getattr(each.bot_profile, "name", ""), each.bot) for each in rivals)
        [((name, level), _count)] = kinds.most_common(1)
        # A profile that has been withdrawn gives way to the nearest one on offer.
        if profile := profiles.find(GAMES[key], name, level):
            match = rivals[0].match
            room = match.room or Room()  # Once its room has been cleared away, the defaults.
            found[key] = Choices(
                GAMES[key], len(rivals), profile, match.options, room.bot_speed, room.shows_seen
            )
    return found


def options_to_offer(user: User | None, game: AnyGame, last: Choices | None) -> Options:
    """The house rules chosen last, or if there are none, the last match's ordinary options."""
    played = last.options if last and not game.departures(last.options) else {}
    return last_rules.of(user).get(game.key, played)


def _last_bots(user: User) -> dict[str, list[Player]]:
    plays = user.plays.filter(
        match__is_lesson=False, match__seed="", match__game_key__in=GAMES
    ).order_by("-match_id")
    games = dict(plays.values_list("match_id", "match__game_key")[:MATCHES_SEARCHED])
    rivals = defaultdict(list)
    others = Player.objects.filter(match__in=games).exclude(user=user)
    for player in others.select_related("bot_profile", "match__room"):
        rivals[player.match_id].append(player)
    latest: dict[str, list[Player]] = {}
    for match_id, key in games.items():
        if all(player.bot and not player.fixed_character for player in rivals[match_id]):
            latest.setdefault(key, rivals[match_id])
    return latest
