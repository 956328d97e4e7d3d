"""What a person can do in the queue."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from games import capacity, clock, quotas
from games.errors import Refused
from games.matchmaking.models import PLACE, Call, Ticket
from games.matchmaking.services import calls
from games.matchmaking.services.changes import changing, gone, is_open
from games.models import Match, Room
from games.rooms.services import presence

JOINS = Limit("queue", most=20, seconds=600)  # Each call that is ignored keeps others waiting.
MOST_WAITING = 300  # While the site is full. Waiting costs little, but joining does.


def _mark_seen(tickets: QuerySet[Ticket]) -> None:
    presence.publish({(PLACE, pk): clock.now() for pk in tickets.values_list("user", flat=True)})


def join(user: User, game_keys: Collection[str], former_users: list[int]) -> None:
    """Someone who is waiting already keeps their place, and only changes their games."""
    if not is_open():
        raise Refused(_("This site doesn’t bring strangers together just now."))
    if Ticket.objects.filter(room=None).exclude(user=user).count() >= MOST_WAITING:
        capacity.require_room()
    if not JOINS.spend(user.pk):
        raise Refused(_("You have joined the queue very often. Try again in ten minutes."))
    if not Ticket.objects.filter(user=user, room=None).exists():
        quotas.MATCHES.spend(user)  # Now, as a refusal at the deal would let a whole table down.
    with changing():
        Ticket.objects.filter(user=user).exclude(room=None).delete()
        wishes = {"game_keys": list(game_keys), "former_users": former_users}
        Ticket.objects.update_or_create(wishes, user=user)
        presence.publish({(PLACE, user.pk): clock.now()})
    calls.make_for(user)


def leave(user: User) -> None:
    with changing():
        waiting = Ticket.objects.filter(user=user, room=None)
        call_id = waiting.values_list("call", flat=True).first()
        waiting.delete()
    if call_id:
        calls.settle_answered(pk=call_id)


def withdraw(users: Collection[User], match: Match) -> None:
    """Bots can be left for a call, and people can't. Call inside the transaction that seats them.

    `move_on` settles any call that they were in.
    """
    waiting = Ticket.objects.filter(user__in=users, room=None)
    if waiting.exists() and match.players.filter(user__is_bot=False).count() > 1:
        with changing():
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
    if not (Ticket.objects.exists() or Call.objects.exists()):
        return
    if (forgotten := Ticket.objects.filter(gone())).exists():
        with changing():
            forgotten.delete()
    calls.settle_answered()
    calls.make_due()


def stay(ticket: Ticket) -> None:
    """Their page is open. Only one that has no socket to say so needs a write."""
    lately = presence.user_ids(PLACE, presence.AWAY_AFTER / 2)
    if ticket.room_id is None and not lately.filter(user_id=ticket.user_id).exists():
        presence.publish({(PLACE, ticket.user_id): clock.now()})


def accept(user: User, call_id: int) -> None:
    cutoff = calls.cutoff()
    with changing():
        called = Ticket.objects.filter(user=user, call=call_id, call__expires_at__gt=cutoff)
        if called.update(has_accepted=True):
            presence.publish({(PLACE, user.pk): clock.now()})
    calls.settle_answered(pk=call_id)


def inherit(guest: User, user: User) -> None:
    """The account takes the guest's place, unless it has one of its own."""
    theirs, own = Ticket.objects.filter(user=guest), Ticket.objects.filter(user=user)
    if theirs.exists() and not any(each.is_waiting for each in own):
        own.delete()
        if any(each.is_fresh for each in theirs):
            presence.publish({(PLACE, user.pk): clock.now()})
        theirs.update(user=user)
