"""How many people are about."""

from typing import NamedTuple

from accounts.models import User
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.matchmaking.models import FORGOTTEN_AFTER, PLACE, Ticket
from games.rooms.services import presence


class Crowd(NamedTuple):
    online: int  # In a room or in the queue, and the viewer.
    waiting: int
    by_game: list[tuple[AnyGame, int]]  # Those who would play each.
    is_viewer_waiting: bool

    @property
    def others_are_online(self) -> bool:
        return self.online > 1

    @property
    def others_are_waiting(self) -> bool:
        return self.waiting > self.is_viewer_waiting


def count(viewer: User | None) -> Crowd:
    fresh = Ticket.objects.filter(room=None, user__in=presence.user_ids(PLACE, FORGOTTEN_AFTER))
    wishes = dict(fresh.values_list("user", "game_keys"))
    people = User.objects.filter(pk__in=presence.user_ids(), is_bot=False)
    online = {viewer and viewer.pk, *wishes, *people.values_list("pk", flat=True)}
    by_game = [(game, sum(key in keys for keys in wishes.values())) for key, game in GAMES.items()]
    return Crowd(len(online), len(wishes), by_game, viewer is not None and viewer.pk in wishes)
