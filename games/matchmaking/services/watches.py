"""What keeps someone's place in the queue, and has their page ask how it stands."""

from collections.abc import Set

from games import capacity
from games.matchmaking.models import PLACE, Ticket
from games.matchmaking.services import crowd
from games.watches import Watch, stamps_from


def _stamps(user_ids: Set[int]) -> dict[int, str]:
    about = crowd.count(None)
    shared = about.online, about.waiting, capacity.is_full()
    tickets = Ticket.objects.filter(user__in=user_ids)
    rows = tickets.values_list("user", "game_keys", "call", "has_accepted", "room")
    return stamps_from((*row, *shared) for row in rows)


QUEUE = Watch("queue", _stamps, place=PLACE)
