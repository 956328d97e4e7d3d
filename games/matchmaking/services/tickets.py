"""What a person can do in the queue. Each of these also moves it on."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import Sanction, SiteSwitches, User
from games import capacity, clock, quotas
from games.errors import Refused
from games.matchmaking.models import FORGOTTEN_AFTER, PLACE, Queue, Ticket
from games.matchmaking.services import calls
from games.models import Match, Room
from games.rooms.services import presence

JOINS = Limit("queue", most=20, seconds=600)  # Each call that is ignored keeps others waiting.


def _lock() -> None:
    Queue.objects.select_for_update().get_or_create(pk=1)


@contextmanager
def _changing() -> Iterator[None]:
    with transaction.atomic():
        _lock()
        _forget_the_gone()
        yield
        calls.settle_answered()
        calls.make_due()


def _forget_the_gone() -> None:
    gone = ~Q(user__in=presence.user_ids(PLACE, FORGOTTEN_AFTER))
    # A phone may sleep between confirming and the deal, and must still be led to its seat.
    gone &= ~Q(room__match__status=Match.Status.PLAYING)
    gone |= Q(user__in=Sanction.objects.bans().values("user")) | Q(user__is_active=False)
    Ticket.objects.filter(gone if is_open() else Q()).delete()


def _mark_seen(tickets: QuerySet[Ticket]) -> None:
    presence.publish({(PLACE, pk): clock.now() for pk in tickets.values_list("user", flat=True)})


def is_open() -> bool:
    """A site that lists no public rooms doesn't bring strangers together this way either."""
    return SiteSwitches.current().public_rooms


def join(user: User, game_keys: Collection[str], former_users: list[int]) -> None:
    """Someone who is waiting already keeps their place, and only changes their games."""
    if not is_open():
        raise Refused(_("This site doesn’t bring strangers together just now."))
    capacity.require_room()
    if not JOINS.spend(user.pk):
        raise Refused(_("You have joined the queue very often. Try again in ten minutes."))
    quotas.MATCHES.spend(user)  # Now, as a refusal at the deal would let a whole table down.
    with _changing():
        Ticket.objects.filter(user=user).exclude(room=None).delete()
        wishes = {"game_keys": list(game_keys), "former_users": former_users}
        Ticket.objects.update_or_create(wishes, user=user)
        _mark_seen(Ticket.objects.filter(user=user))


def leave(user: User) -> None:
    with _changing():
        Ticket.objects.filter(user=user, room=None).delete()


def withdraw(users: Collection[User], match: Match) -> None:
    """Bots can be left for a call, and people can't. Call inside the transaction that seats them.

    `move_on` settles any call that they were in.
    """
    waiting = Ticket.objects.filter(user__in=users, room=None)
    if waiting.exists() and match.players.filter(user__is_bot=False).count() > 1:
        _lock()
        _mark_seen(waiting)
        waiting.update(room=match.room, call=None, has_accepted=False)


def table_for(ticket: Ticket) -> Room | None:
    """Where the call that they confirmed has seated them, unless they have left it."""
    if ticket.room is None or ticket.is_withdrawn or ticket.room.is_closed:
        return None
    is_inside = ticket.room.members.filter(user=ticket.user_id).exists()
    return ticket.room if is_inside and ticket.room.in_play else None


def move_on() -> None:
    """Calls fall due and run out with nobody asking."""
    if Ticket.objects.filter(room=None).exists():
        with _changing():
            pass


def stay(user: User) -> None:
    """Their page is open, though it may have no socket."""
    if Ticket.objects.filter(user=user).exists():
        with _changing():
            _mark_seen(Ticket.objects.filter(user=user, room=None))


def accept(user: User, call_id: int) -> None:
    now = clock.now_datetime()
    with _changing():
        called = Ticket.objects.filter(user=user, call=call_id, call__expires_at__gt=now)
        called.update(has_accepted=True)
        _mark_seen(called)


def inherit(guest: User, user: User) -> None:
    """The account takes the guest's place, unless it has one of its own."""
    theirs, own = Ticket.objects.filter(user=guest), Ticket.objects.filter(user=user)
    if theirs.exists() and not any(each.is_waiting for each in own):
        own.delete()
        if any(each.is_fresh for each in theirs):
            presence.publish({(PLACE, user.pk): clock.now()})
        theirs.update(user=user)
