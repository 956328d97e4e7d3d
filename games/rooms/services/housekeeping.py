"""Deletes expired guests, rooms and sessions, and tasks that failed long ago."""

from collections.abc import Callable
from datetime import timedelta
from time import monotonic, sleep
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from accounts.models import Sanction, User
from accounts.signals import guest_expired
from config.runtime.hooks import Hook
from config.runtime.models import Uptime
from config.runtime.tasks.queue import enqueue_once
from games import clock
from games.models import Match, Room, kinds
from games.rooms.services import people

CLOSED_ROOMS_KEPT = timedelta(days=7)  # For moderators to read the chat.
UNUSED_ROOMS_KEPT = timedelta(days=90)
FAILED_TASKS_KEPT = timedelta(days=30)
PAUSE_AFTER_GAP = timedelta(days=14)  # For people to come back, or for a wrong clock to be set.
BATCH = 50

# Filters for guests whom other people still see, and who therefore stay.
KEPT_GUESTS = Hook[Q]("kept_guests")


def queue_tidying() -> None:
    enqueue_once(tidy)


@task()
def tidy() -> None:
    now = clock.now_datetime()
    back_at = Uptime.note(now).back_at
    if back_at is None or now - back_at >= PAUSE_AFTER_GAP:
        clear_stale()


def stale_guests() -> QuerySet[User]:
    """Guests whose one way in, their session, has run out."""
    cutoff = clock.now_datetime() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    guests = User.objects.filter(is_guest=True, date_joined__lt=cutoff)
    for kept in (
        Q(last_visit__gte=cutoff),
        Q(plays__match__started_at__gte=cutoff),
        Q(pk__in=Sanction.objects.bans().values("user")),  # Only a moderator ends a ban.
        *KEPT_GUESTS,
    ):
        guests = guests.exclude(kept)
    return guests


def stale_rooms() -> QuerySet[Room]:
    now = clock.now_datetime()
    emptied = Q(is_closed=True, updated_at__lt=now - CLOSED_ROOMS_KEPT)
    # A host who still comes may be keeping the room for its link.
    since = now - UNUSED_ROOMS_KEPT
    host_comes = Q(host__last_visit__gte=since) | Q(host__last_login__gte=since)
    unused = Q(updated_at__lt=since) & ~(Q(kind=kinds.ONLINE.key) & host_comes)
    rooms = Room.objects.filter(emptied | unused).exclude(match__status=Match.Status.PLAYING)
    return rooms.exclude(reports__outcome="")  # A report on it is still open.


def clear_stale() -> None:
    now = clock.now_datetime()
    in_batches(stale_rooms())
    in_batches(Session.objects.filter(expire_date__lt=now))
    in_batches(DBTaskResult.objects.failed().filter(finished_at__lt=now - FAILED_TASKS_KEPT))
    in_batches(stale_guests(), _delete_guests, size=1)


def in_batches(
    stale: QuerySet[Any],
    delete: Callable[[QuerySet[Any]], object] = QuerySet.delete,
    size: int = BATCH,
) -> None:
    keys = list(stale.values_list("pk", flat=True))
    for first in range(0, len(keys), size):
        began = monotonic()
        with transaction.atomic():
            # Asked again under the lock, as someone may have come back meanwhile.
            batch = stale.filter(pk__in=keys[first : first + size])
            still = batch.select_for_update(of=["self"], skip_locked=True)
            delete(stale.model.objects.filter(pk__in=list(still.values_list("pk", flat=True))))
        sleep(2 * (monotonic() - began))  # Most of the time is left to other writers.


def _delete_guests(guests: QuerySet[User]) -> None:
    """Their matches stay, and keep the nicknames that they played under."""
    for guest in guests:
        people.leave_all_rooms(guest)
        guest.plays.update(label=guest.name)
        guest_expired.send(User, user=guest)
        guest.delete()
