"""Leaving a seat's forced moves to the table."""

from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from games.engine.acts import Act
from games.engine.moves import Move
from games.errors import Refused
from games.matches.services import log
from games.models import Room
from games.rooms.services import entry

CHANGES = Limit("delegations", most=30, seconds=3600)  # Each is an entry in the log.


def choose(room: Room, user: User, *, wanted: bool) -> None:
    player = entry.player_in(room, user)
    if player is None or not (player.match.is_slow and room.game.slow_rules.DELEGATION):
        raise Refused(_("This table makes no such moves for you."))
    if not CHANGES.spend(user.pk):
        raise Refused(_("You have changed this many times. Try again in an hour."))
    log.append(player.match, Move(Act.DELEGATE if wanted else Act.RECLAIM, player.seat))
