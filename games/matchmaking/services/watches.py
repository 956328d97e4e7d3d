"""What keeps someone's place in the queue, and has their page ask how it stands."""

from collections.abc import Set

from games import capacity, clock
from games.matchmaking.models import PLACE, Ticket
from games.matchmaking.services import crowd
from games.watches import Watch, stamps_from

REFRESH_SECONDS = 30  # Of the counts on each page of a long queue.


def _stamps(user_ids: Set[int]) -> dict[int, str]:
    about = crowd.count(None)
    counts, now = (about.online, about.waiting, capacity.is_full()), clock.now()

    def surroundings(user_id: int) -> object:
        """If each arrival had every page of a long queue ask, the asking would fill the site."""
        is_long = about.waiting > crowd.LONG_QUEUE
        return (now + user_id) // REFRESH_SECONDS if is_long else counts

    tickets = Ticket.objects.filter(user__in=user_ids)
    rows = tickets.values_list("user", "game_keys", "call", "has_accepted", "room")
    return stamps_from(
        (pk, games, call, has_accepted, room, None if call or room else surroundings(pk))
        for pk, games, call, has_accepted, room in rows
    )


QUEUE = Watch("queue", _stamps, place=PLACE)
