"""Calling a group, and seating those who confirm."""

from datetime import datetime, timedelta
from itertools import islice

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from games import capacity, clock
from games.bots import profiles
from games.engine.bots import BOT_NAMES, REGULAR
from games.matchmaking.models import PLACE, Call, Ticket, grace
from games.matchmaking.services import crowd, groups
from games.matchmaking.services.changes import changing, gone
from games.matchmaking.services.groups import Blocks, Group
from games.matchmaking.services.watches import QUEUE
from games.models import Player, Room, kinds
from games.rooms.services import arranged, presence, starting

TIME_TO_ANSWER = timedelta(seconds=20)
TIMER = 30
MOST_AT_ONCE = 8  # Calls. A long queue that was called all at once couldn't be answered in time.


def cutoff() -> datetime:
    """A call that expired by then has run out."""
    return clock.now_datetime() - timedelta(seconds=grace())


def _free() -> QuerySet[Ticket]:
    # A tab that has missed two reports may be closed, so it isn't called.
    free = Ticket.objects.filter(call=None, room=None, user__in=presence.user_ids(PLACE))
    return free.order_by("joined_at", "pk")


def make_due() -> None:
    for group in islice(groups.due(list(_free()), clock.now_datetime()), MOST_AT_ONCE):
        _call(group)


def make_for(newcomer: User) -> None:
    """Call them at once if they complete the next group. A long queue is left to `make_due`."""
    first = list(_free()[: crowd.LONG_QUEUE])
    group = next(groups.due(first, clock.now_datetime()), None)
    if group and any(each.user_id == newcomer.pk for each in group.tickets):
        _call(group)


def _call(group: Group) -> None:
    if capacity.is_full():
        return
    with changing():
        still = list(_free().filter(pk__in=[each.pk for each in group.tickets]))
        if sum(group.game.key in each.game_keys for each in still) < len(group.tickets):
            return  # One of them has left, changed their mind or been called since it was read.
        expires_at = clock.now_datetime() + TIME_TO_ANSWER
        call = Call.objects.create(game_key=group.game.key, expires_at=expires_at)
        called = Ticket.objects.filter(pk__in=[each.pk for each in still])
        called.update(call=call, has_accepted=False)
        QUEUE.changed()


def settle_answered(**which: object) -> None:
    """Settle the calls that have nobody left to wait for, of all or of those that match."""
    counted = Call.objects.filter(**which).annotate(
        called=Count("tickets"), silent=Count("tickets", filter=Q(tickets__has_accepted=False))
    )
    ran_out_by = cutoff()
    has_run_out = Q(expires_at__lte=ran_out_by)
    answered = counted.filter(has_run_out | Q(silent=0) | Q(called__lt=groups.FEWEST))
    # Read afresh for each, which leaves the lock free between tables.
    while call := answered.order_by("pk").first():
        with changing():
            _settle(call, is_late=call.expires_at <= ran_out_by)


def _settle(call: Call, *, is_late: bool) -> None:
    """Whoever stays silent leaves the queue. The rest play, or if too few, keep their places.

    They play even if the site has become full, as it had room when it called them.
    """
    call.tickets.filter(gone() | Q(has_accepted=False) if is_late else gone()).delete()
    confirmed = call.tickets.filter(has_accepted=True).select_related("user")
    called = list(confirmed.order_by("joined_at", "pk"))
    group = Group(call.game, Blocks(called).table_of(called))  # A block may be new.
    if len(group.tickets) >= groups.FEWEST:
        seated = Ticket.objects.filter(pk__in=[each.pk for each in group.tickets])
        seated.update(room=_seat(group), has_accepted=True)  # The deal withdraws them first.
    call.delete()
    QUEUE.changed()


def _seat(group: Group) -> Room | None:
    """An ordinary private room, so that they can chat, have a rematch or invite a friend."""
    profile = profiles.find(group.game)
    level = profile.level if profile else REGULAR
    players = [Player(user=each.user) for each in group.tickets]
    players += [Player(label=n, bot=level, bot_profile=profile) for n in BOT_NAMES[: group.bots]]
    wanted = arranged.Description(
        kind=kinds.ONLINE,
        game=group.game,
        players=players,
        timer=TIMER,
        first=starting.choose_first(len(players)),
        host=group.tickets[0].user,
    )
    return arranged.start(wanted).room
