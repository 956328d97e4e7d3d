"""Gives a site a profile for each shipped opponent, and never undoes what an admin did."""

from itertools import chain, count

from django.db import transaction
from msgspec.structs import asdict

from games.catalog import GAMES
from games.engine.game import AnyGame
from games.models import BotProfile, InstalledOpponent


@transaction.atomic
def install_opponents() -> None:
    for game in GAMES.values():
        _install(game)


def _install(game: AnyGame) -> None:
    """Each is installed once, so a deleted one stays away, unless the game has no profile left."""
    present = list(BotProfile.objects.filter(game_key=game.key))
    taken = {profile.name.casefold() for profile in present}
    is_offered = not present or any(profile.is_offered for profile in present)
    for opponent in game.roster.opponents:
        _row, is_new = InstalledOpponent.objects.get_or_create(
            game_key=game.key, name=opponent.name
        )
        if is_new or not present:
            BotProfile.objects.create(
                name=_free_name(opponent.name, taken),
                game_key=game.key,
                face=opponent.face,
                is_offered=is_offered,
                **asdict(opponent.traits) | {"playouts": None},  # So that it follows the level.
            )


def _free_name(name: str, taken: set[str]) -> str:
    """An admin's profile keeps its name, and the newcomer becomes "Pip II"."""
    names = chain([name], (f"{name} {'I' * number}" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)
