"""What a press of Play starts. Past matches say which bots someone chose."""

from collections import Counter, defaultdict
from typing import NamedTuple

from accounts.models import User
from games.catalog import GAMES
from games.engine.bots import CASUAL
from games.engine.game import AnyGame
from games.engine.options import Options
from games.models import BotProfile, Player
from games.services.play import bots
from games.services.rooms import last_rules

DEFAULT_BOTS = 3
MATCHES_SEARCHED = 50  # So that the home page costs the same however long a history is.


class Choices(NamedTuple):
    game: AnyGame
    bots: int
    profile: BotProfile
    options: Options

    @property
    def fields(self) -> dict[str, str | int]:
        """As the practice form takes them."""
        return {
            "game": self.game.key,
            "bots": self.bots,
            "profile": self.profile.name,
            **self.options,
        }


def first_choices(game: AnyGame, user: User | None) -> Choices | None:
    """For a newcomer to the game, unless the site offers no bots for it."""
    profile = bots.find(game, level=CASUAL)
    return (
        Choices(game, DEFAULT_BOTS, profile, last_rules.of(user).get(game.key, {}))
        if profile
        else None
    )


def last_choices(user: User | None) -> dict[str, Choices]:
    """By game, from the latest match against bots alone. The game played last comes first."""
    found, rules = {}, last_rules.of(user)
    for key, rivals in (_last_bots(user) if user else {}).items():
        kinds = Counter((getattr(each.bot_profile, "name", ""), each.bot) for each in rivals)
        [((name, level), _count)] = kinds.most_common(1)
        # A profile that has been withdrawn gives way to the nearest one on offer.
        if profile := bots.find(GAMES[key], name, level):
            found[key] = Choices(GAMES[key], len(rivals), profile, rules.get(key, {}))
    return found


def _last_bots(user: User) -> dict[str, list[Player]]:
    plays = user.plays.filter(
        match__is_lesson=False, match__seed="", match__game_key__in=GAMES
    ).order_by("-match_id")
    games = dict(plays.values_list("match_id", "match__game_key")[:MATCHES_SEARCHED])
    rivals = defaultdict(list)
    others = Player.objects.filter(match__in=games).exclude(user=user)
    for player in others.select_related("bot_profile"):
        rivals[player.match_id].append(player)
    latest: dict[str, list[Player]] = {}
    for match_id, key in games.items():
        if all(player.bot for player in rivals[match_id]):
            latest.setdefault(key, rivals[match_id])
    return latest
