"""A host adds an outside bot. It has its seat at once, and its invitation follows from that."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games import broadcast, clock
from games.api.services import ladder, online, tokens
from games.bots.protocol import Invited
from games.errors import Refused
from games.language import alphabetical
from games.models import Match, Member, Room
from games.rooms.services import entry, membership, presence, seats
from games.rooms.services.changes import changing

# A bot has only so many sockets, which neither hosts nor idle rooms may use up.
MOST_ROOMS = 10
MOST_ROOMS_OF_ONE_HOST = 3
MOST_FINISHED_ROOMS = 5  # Where it stays in case of a rematch.
IDLE_AFTER = timedelta(minutes=30)
LISTED = 30

_IN_PLAY = Q(room__match__status=Match.Status.PLAYING)


class Invitation(NamedTuple):
    bot_id: int
    occasion: tuple[int, int]  # Its place in the room, and how many matches the room has had.
    message: Invited


def _places() -> QuerySet[Member]:
    return Member.objects.filter(is_invited=True, room__is_closed=False)


def _waiting_places() -> QuerySet[Member]:
    """Those with a match to come or under way. A bot needn't stay to look at a result."""
    return _places().filter(_IN_PLAY | Q(room__match=None))


def offered(room: Room, host: User) -> QuerySet[User]:
    """Online bots that are not in the room, and that no block or bar keeps from it."""
    blocked = User.objects.filter(ignored_by__user=host, ignored_by__blocks=True)
    blockers = host.ignored_by.filter(blocks=True).values("user")
    bots = online.bots().exclude(memberships__room=room).exclude(owner__in=blockers)
    for shut_out in (blocked, room.barred.all()):
        bots = bots.exclude(pk__in=shut_out).exclude(owner__in=shut_out)
    return bots.select_related("owner")


def listed(room: Room, host: User) -> list[User]:
    """The host's own bots come first, however many others there are."""
    bots = offered(room, host).order_by("name_key")
    shown = [*bots.filter(owner=host), *bots.exclude(owner=host)[:LISTED]]
    return sorted(shown, key=lambda bot: (bot.owner_id != host.pk, alphabetical(bot.name)))


def invite(room: Room, host: User, bot_id: int) -> None:
    with changing(room, host=host):
        if room.members.filter(user=bot_id).exists():  # A second press.
            return
        if reason := seats.why_no_seat(room):
            raise Refused(reason)
        bot = offered(room, host).filter(pk=bot_id).first()
        if bot is None or entry.is_kept_out(room, bot.with_owner):
            raise Refused(_("That bot is no longer online."))
        places = _waiting_places().filter(user=bot)
        if places.filter(room__host=host).count() >= MOST_ROOMS_OF_ONE_HOST:
            raise Refused(_("%(name)s is busy in your other rooms.") % {"name": bot.name})
        if places.count() >= MOST_ROOMS:
            raise Refused(_("%(name)s is busy at other tables.") % {"name": bot.name})
        room.removals.filter(user=bot).delete()
        room.members.create(user=bot, is_invited=True)
        room.seats.create(user=bot)
        broadcast.send_on_commit("bots_changed")


def pending(bot_ids: Collection[int]) -> list[Invitation]:
    """To each room that has a seat for one of these bots, and that it is not connected to."""
    ended = Count("room__matches", filter=~Q(room__matches__status=Match.Status.PLAYING))
    places = _waiting_places().filter(user__in=bot_ids).select_related("room").annotate(ended=ended)
    here = presence.present((each.room_id, each.user_id) for each in places)
    return [
        Invitation(each.user_id, (each.pk, each.ended), _invited(each.room))
        for each in places
        if (each.room_id, each.user_id) not in here
    ]


def _invited(room: Room) -> Invited:
    is_ladder = room.kind == ladder.ROOM_KIND.key
    return Invited(room.code, room.game_key, dict(room.options), ladder=is_ladder)


def release_idle() -> None:
    """Bots leave rooms where nothing is happening, and all but their latest finished ones."""
    cutoff, finished = clock.now_datetime() - IDLE_AFTER, Counter[int]()
    resting = _places().exclude(_IN_PLAY).select_related("room__match", "user")
    for place in resting.order_by("-room__match__ended_at"):
        room = place.room
        ended = room.match and room.match.ended_at
        finished[place.user_id] += bool(ended)
        # A slow game's lobby takes days to fill.
        waits = timedelta(seconds=room.timer if room.is_slow and not ended else 0)
        is_idle = max(room.updated_at, ended or room.updated_at) + waits < cutoff
        if is_idle or (ended and finished[place.user_id] > MOST_FINISHED_ROOMS):
            with suppress(Refused):  # The room has just closed.
                membership.leave(room, place.user)


def release_shut_out() -> None:
    """Bots that can't connect, as when the API is off, keep no seat for a match to come."""
    inside = Member.objects.filter(user__is_bot=True, room__is_closed=False).exclude(_IN_PLAY)
    shut_out = inside.exclude(user__in=tokens.bots_that_may_play())
    for place in shut_out.select_related("room", "user"):
        with suppress(Refused):  # The room has just closed.
            membership.leave(place.room, place.user)
