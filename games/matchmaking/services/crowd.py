"""How many people are about."""

from typing import NamedTuple

from django.db.models import Count, QuerySet

from accounts.models import User
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.matchmaking.models import Ticket, lately_seen
from games.rooms.services import presence

LONG_QUEUE = 20  # People.


class Crowd(NamedTuple):
    online: int  # In a room or in the queue, and the viewer.
    waiting: int
    is_viewer_waiting: bool

    @property
    def others_are_online(self) -> bool:
        return self.online > 1

    @property
    def others_are_waiting(self) -> bool:
        return self.waiting > self.is_viewer_waiting


def _waiting() -> QuerySet[Ticket]:
    return Ticket.objects.filter(room=None, user__in=lately_seen())


def count(viewer: User | None) -> Crowd:
    waiting = set(_waiting().values_list("user", flat=True))
    people = User.objects.filter(pk__in=presence.user_ids(), is_bot=False)
    online = {viewer and viewer.pk, *waiting, *people.values_list("pk", flat=True)}
    return Crowd(len(online), len(waiting), viewer is not None and viewer.pk in waiting)


def by_game() -> list[tuple[AnyGame, int]]:
    """How many of those who wait would play each."""
    wishes = _waiting().values_list("game_keys").annotate(Count("pk"))
    return [(game, sum(n for keys, n in wishes if key in keys)) for key, game in GAMES.items()]
