"""Playing a past match again, with its whole table."""

from collections.abc import Collection
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import clock
from games.bots import profiles
from games.engine.outcome import Unrated
from games.errors import Refused
from games.friends import barriers
from games.friends.models import INVITATION_LASTS, Reunion
from games.friends.services import invitations, people
from games.models import Match, Room
from games.rooms.services import entry, membership, seats
from games.rooms.services.changes import changing


def is_offered(match: Match) -> bool:
    """Not for a lesson or a set deal against bots, as the point of those was their cards.

    Nor for a match that moved a solo rating, as the same table in a private room would not.
    """
    if match.unrated_because == Unrated.SOLO:
        return False
    is_set_deal = bool(match.seed) and match.players.filter(bot="").count() == 1
    return not (match.in_play or match.is_lesson or is_set_deal)


def play_again(match: Match, user: User, former: Collection[int] = ()) -> Room:
    """Open a room and ask the match's table to it, or go to the one that another of them opened."""
    if not is_offered(match):
        raise Refused(_("This match can’t be played again."))
    with transaction.atomic():
        Match.objects.select_for_update(no_key=True).get(pk=match.pk)
        room = _opened(match, user, former)
        if room is None:
            return _open(match, user)
    # Afterwards, as elsewhere a room is locked before its match.
    with suppress(Refused):  # The door explains.
        membership.enter(room, user, sit=True, former=former)
    return room


def _opened(match: Match, user: User, former: Collection[int]) -> Room | None:
    """Someone who is blocked gets a room of their own, as if nobody had been before them."""
    since = clock.now_datetime() - INVITATION_LASTS
    rooms = Room.objects.filter(reunion__match=match, is_closed=False, created_at__gt=since)
    rooms = rooms.exclude(matches__ended_at__isnull=False)  # That one has been played.
    shut = entry.keeping_out([user.pk, *former]) | barriers.estranged(user, "host")
    return rooms.filter(members__user=user).first() or rooms.exclude(shut).first()


def _open(match: Match, host: User) -> Room:
    game = match.game
    room = membership.create(host, game, options_by_game={game.key: match.options})
    Reunion.objects.create(match=match, room=room)
    with changing(room):
        room.timer, room.is_rated = match.timer, match.started_rated
        for bot in match.players.exclude(bot="").select_related("bot_profile"):
            # A profile that has been withdrawn gives way to the nearest one on offer.
            if profile := profiles.find(game, getattr(bot.bot_profile, "name", ""), bot.bot):
                seats.seat_bot(room, profile)
    table = people.others(host).filter(plays__match=match).order_by("plays__seat")
    for player in table.exclude(pk__in=host.ignores.values("other")):
        invitations.send(room, host, player)
    return room
