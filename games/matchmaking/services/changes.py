"""The queue's lock, and who has lost their place."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from accounts.models import Sanction, SiteSwitches
from games.matchmaking.models import Queue, lately_seen
from games.models import Match


@contextmanager
def changing() -> Iterator[None]:
    with transaction.atomic():
        Queue.objects.select_for_update().get_or_create(pk=1)
        yield


def is_open() -> bool:
    """A site that lists no public rooms doesn't bring strangers together this way either."""
    return SiteSwitches.current().public_rooms


def gone() -> Q:
    """A filter for the tickets that are to be forgotten."""
    if not is_open():
        return Q(pk__isnull=False)
    left = ~Q(user__in=lately_seen())
    # A phone may sleep between confirming and the deal, and must still be led to its seat.
    left &= ~Q(room__match__status=Match.Status.PLAYING)
    return left | Q(user__in=Sanction.objects.bans().values("user")) | Q(user__is_active=False)
