"""How many people are about."""

from typing import NamedTuple

from accounts.models import User
from games import capacity, clock
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.matchmaking.models import FORGOTTEN_AFTER, Ticket


class Crowd(NamedTuple):
    online: int  # In a room or in the queue, and the viewer.
    waiting: int
    by_game: list[tuple[AnyGame, int]]  # Those who would play each.


def count(viewer: User | None) -> Crowd:
    fresh = Ticket.objects.filter(room=None, seen_at__gte=clock.now_datetime() - FORGOTTEN_AFTER)
    wishes = dict(fresh.values_list("user", "game_keys"))
    in_rooms = (load.people for load in capacity.loads())
    online = {viewer and viewer.pk, *wishes}.union(*in_rooms)
    by_game = [(game, sum(key in keys for keys in wishes.values())) for key, game in GAMES.items()]
    return Crowd(len(online), len(wishes), by_game)
