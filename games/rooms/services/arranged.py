"""A match that a feature arranges, with everyone seated from the start.

To hear when one ends, receive `games.signals.match_ended`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction

from accounts.models import User
from games import clock, quotas
from games.engine.game import AnyGame
from games.engine.options import Options
from games.engine.outcome import Unrated
from games.models import Match, Player, Room, kinds
from games.rooms.services import membership, starting
from games.rooms.services.changes import changing


@dataclass(frozen=True, kw_only=True)
class Description:
    kind: kinds.RoomKind
    game: AnyGame
    players: Sequence[Player]  # Not yet saved, and in the order of their seats.
    options: Options = field(default_factory=dict)
    timer: int = 0
    first: int = 0
    host: User | None = None  # With none, the room is locked, and nobody can pause or restart it.
    # Whose quota it counts against. With none, no limit can keep its players waiting.
    started_by: User | None = None
    seed: str = ""  # Matches with one seed have the same cards, and bots that play alike.
    # Until then, a player is shown only what they saw. A match that has one gives no hints.
    secret_until: datetime | None = None
    parent_path: str = ""
    is_rated: bool = False
    unrated_because: Unrated = Unrated.FRIENDLY  # If it is not rated, and has no seed.
    is_public: bool = False  # Whether anyone may open its replay.


@transaction.atomic
def start(wanted: Description) -> Match:
    """Open a room with everyone in it, and deal."""
    if wanted.started_by:
        rounds = int(wanted.game.clean_options(wanted.options)["rounds"])
        quotas.count_match(wanted.started_by, seats=len(wanted.players), rounds=rounds)
    room = Room(
        kind=wanted.kind.key,
        host=wanted.host,
        # As with an heir, the role soon passes on if they don't come.
        handed_over_at=clock.now_datetime() if wanted.host else None,
        parent_path=wanted.parent_path,
        game_key=wanted.game.key,
        options_by_game={wanted.game.key: dict(wanted.options)},
        timer=wanted.timer,
        is_rated=wanted.is_rated,
        is_locked=wanted.host is None,
    )
    membership.save_with_new_code(room)
    unrated = Unrated.SHARED_DEALS if wanted.seed else wanted.unrated_because
    with changing(room):
        for each in wanted.players:
            room.seats.create(user=each.user, bot_name=each.label, bot_profile=each.bot_profile)
            if each.user:
                room.members.create(user=each.user, is_invited=each.is_outside_bot)
        room.match = starting.deal(
            room,
            wanted.players,
            wanted.first,
            None if wanted.is_rated else unrated,
            is_public=wanted.is_public,
            seed=wanted.seed,
            secret_until=wanted.secret_until,
        )
        return room.match
