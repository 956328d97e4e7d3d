"""The opponents whose accuracy is nearest to a player's, so that the figure means something."""

from math import floor
from typing import NamedTuple

from games.bots import profiles
from games.coach import accuracies
from games.engine.game import AnyGame
from games.person import Person

PEERS = 2


class Row(NamedTuple):
    accuracy: int
    opponent: Person | None = None  # `None` is the player.
    rating: int | None = None


def beside(game: AnyGame, accuracy: int) -> list[Row]:
    """The player between the next offered opponent above and the next below, best first.

    At either end it is the nearest two. With none to compare with, there are no rows.
    """
    measured = accuracies.of_game(game.key)
    alike = {profile.traits: profile for profile in reversed(profiles.offered(game))}
    rows = [
        Row(floor(measured[traits]), Person.bot(each.name, each.level, each.face), each.rating)
        for traits, each in alike.items()
        if traits in measured
    ]
    rows.sort(key=lambda row: -row.accuracy)
    above = sum(row.accuracy > accuracy for row in rows)
    first = max(0, min(above - 1, len(rows) - PEERS))
    return [*rows[first:above], Row(accuracy), *rows[above : first + PEERS]] if rows else []
