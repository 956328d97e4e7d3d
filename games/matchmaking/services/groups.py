"""Who plays with whom, and when they have waited long enough."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain
from typing import NamedTuple

from accounts.models import Ignore
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.matchmaking.models import Ticket

FULL_TABLE = 4
FEWEST = 2
PATIENCE = timedelta(seconds=20)


class Group(NamedTuple):
    game: AnyGame
    tickets: list[Ticket]

    @property
    def bots(self) -> int:
        return max(0, self.game.seats[0] - len(self.tickets))


class Blocks:
    """Among some tickets. A block keeps two people apart, whichever of them made it."""

    def __init__(self, tickets: Iterable[Ticket]) -> None:
        self._blocked: defaultdict[int, set[int]] = defaultdict(set)
        made = Ignore.objects.filter(blocks=True, user__in=[each.user_id for each in tickets])
        for user_id, other_id in made.values_list("user", "other"):
            self._blocked[user_id].add(other_id)

    def _has_blocked(self, one: Ticket, other: Ticket) -> bool:
        return not self._blocked[one.user_id].isdisjoint([other.user_id, *other.former_users])

    def table_of(self, tickets: Iterable[Ticket]) -> list[Ticket]:
        """The first of these who can all sit together, up to a full table."""
        seated: list[Ticket] = []
        for new in tickets:
            if not any(
                self._has_blocked(new, old) or self._has_blocked(old, new) for old in seated
            ):
                seated.append(new)
            if len(seated) == FULL_TABLE:
                break
        return seated


def due(waiting: Sequence[Ticket], now: datetime) -> Iterator[Group]:
    """The groups to call, in order. `waiting` is oldest first."""
    if len(waiting) < FEWEST:
        return
    blocks = Blocks(waiting)
    while group := _next_group(waiting, blocks, now):
        yield group
        called = {each.pk for each in group.tickets}
        waiting = [each for each in waiting if each.pk not in called]


def _next_group(waiting: Sequence[Ticket], blocks: Blocks, now: datetime) -> Group | None:
    """The most people, then the fewest bots, then the longest wait."""
    groups = []
    for game in GAMES.values():
        willing = [each for each in waiting if game.key in each.game_keys]
        for first in willing:  # Each in turn, or one person's blocks could hold up everyone.
            others = (each for each in willing if each is not first)
            groups.append(Group(game, blocks.table_of(chain([first], others))))
            if len(groups[-1].tickets) == FULL_TABLE:  # No later one can be better.
                break
    return min(
        (group for group in groups if _is_due(group, now)),
        key=lambda group: (-len(group.tickets), group.bots, group.tickets[0].joined_at),
        default=None,
    )


def _is_due(group: Group, now: datetime) -> bool:
    have_waited = sum(now - each.joined_at >= PATIENCE for each in group.tickets)
    return len(group.tickets) == FULL_TABLE or have_waited >= FEWEST
