"""Remembering a host's house rules, for their next room or match against bots."""

from accounts.models import User
from games.engine.game import AnyGame
from games.engine.options import Options


def remember(host: User, game: AnyGame, options: Options) -> None:
    if game.departures(options):
        host.last_rules.update_or_create(game_key=game.key, defaults={"options": dict(options)})
    elif game.house_rules:
        host.last_rules.filter(game_key=game.key).delete()


def of(host: User | None) -> dict[str, Options]:
    """The rules that this person chose last, keyed by game as in `Room.options_by_game`."""
    return dict(host.last_rules.values_list("game_key", "options")) if host else {}


def inherit(guest: User, user: User) -> None:
    """Move a guest's rules to their account, for the games in which it has none."""
    guest.last_rules.exclude(game_key__in=list(of(user))).update(user=user)
