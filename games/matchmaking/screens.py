"""How someone stands in the queue, as their page shows it."""

from hashlib import sha256
from math import ceil
from typing import NamedTuple

from accounts.models import User
from games import capacity, clock
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.matchmaking.models import Ticket
from games.matchmaking.services import calls, crowd
from games.matchmaking.services.crowd import Crowd
from games.matchmaking.services.groups import Group


class Summons(NamedTuple):
    call_id: int
    game: AnyGame
    people: int
    bots: int
    has_accepted: bool
    seconds_left: int
    seconds: int = calls.TIME_TO_ANSWER.seconds


class Status(NamedTuple):
    only_game: AnyGame | None
    crowd: Crowd
    summons: Summons | None
    is_site_full: bool

    @property
    def stamp(self) -> str:
        """Changes only with what is shown, so that news never swaps a button under a finger."""
        counts = self.crowd.online, self.crowd.waiting, self.is_site_full
        called = self.summons and (self.summons.call_id, self.summons.has_accepted)
        facts = called or (self.only_game and self.only_game.key, counts)
        return sha256(repr(facts).encode()).hexdigest()[:12]


def status_of(ticket: Ticket, user: User) -> Status:
    only_game = GAMES.get(ticket.game_keys[0]) if len(ticket.game_keys) == 1 else None
    return Status(only_game, crowd.count(user), _summons(ticket), capacity.is_full())


def _summons(ticket: Ticket) -> Summons | None:
    if (call := ticket.call) is None:
        return None
    group = Group(call.game, list(call.tickets.all()))
    return Summons(
        call_id=call.pk,
        game=call.game,
        people=len(group.tickets),
        bots=group.bots,
        has_accepted=ticket.has_accepted,
        seconds_left=max(0, ceil((call.expires_at - clock.now_datetime()).total_seconds())),
    )
