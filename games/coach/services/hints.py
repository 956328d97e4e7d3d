"""What an expert would do in a player's seat."""

import logging
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from games.bots import workers
from games.engine import playback
from games.engine.bots import EXPERT
from games.engine.coach import Reason
from games.engine.moves import Move
from games.engine.table_bots import catch_up, new_bot, seeded_random
from games.errors import Refused
from games.matches.services import log
from games.models import Room

logger = logging.getLogger(__name__)
HINTS = Limit("hints", most=30, seconds=60)


class Hint(NamedTuple):
    move: Move | None = None
    reason: Reason = Reason()
    number: int = 0  # The log entry at which it applies.


def hint(room: Room, user: User) -> Hint:
    match = room.match
    players = list(match.players.select_related("user")) if match else []
    people = [player for player in players if not player.bot]
    if match is None or [player.user for player in people] != [user]:
        raise Refused(_("Hints are for practice against bots."))
    if room.traits.why_no_hints:
        raise Refused(_(room.traits.why_no_hints))
    if match.secret_until and not match.origin:
        raise Refused(_("There are no hints in a deal that others play too."))
    if not match.in_play:
        return Hint()
    if not HINTS.spend(user.pk):
        raise Refused(_("That’s a lot of hints. Try this one yourself!"))
    table, seat = log.load(match), people[0].seat
    bot, dealt = new_bot(table, seat, table.game.levels[EXPERT])
    catch_up(bot, table, seat, dealt)
    view, random = table.view(seat), seeded_random(table, seat)
    move = bot.quick(view, random)
    if bot.needs_search(view):
        try:
            move = workers.search(bot, view, random).result(workers.SEARCH_SECONDS)
        except Exception as error:
            logger.warning("A search failed, so the hint is the quick move: %r", error)
    if move is None:
        return Hint()
    return Hint(move, table.game.coach.why(playback.history(table, seat), move), table.number)
