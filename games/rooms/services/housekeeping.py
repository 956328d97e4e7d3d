"""What nobody can come back to."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.signals import guest_expired
from games import clock
from games.models import Match, Room, kinds
from games.rooms.services import people

CLOSED_ROOMS_KEPT = timedelta(days=7)  # For moderators to read the chat.
UNUSED_ROOMS_KEPT = timedelta(days=90)


def stale_guests() -> QuerySet[User]:
    """Guests whose one way in, their session, has run out."""
    cutoff = clock.now_datetime() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    guests = User.objects.filter(is_guest=True, date_joined__lt=cutoff)
    return guests.exclude(last_visit__gte=cutoff).exclude(plays__match__started_at__gte=cutoff)


def stale_rooms() -> QuerySet[Room]:
    now = clock.now_datetime()
    emptied = Q(is_closed=True, updated_at__lt=now - CLOSED_ROOMS_KEPT)
    # A host who still comes may be keeping the room for its link.
    is_wanted = Q(kind=kinds.ONLINE.key, host__last_visit__gte=now - UNUSED_ROOMS_KEPT)
    unused = Q(updated_at__lt=now - UNUSED_ROOMS_KEPT) & ~is_wanted
    return Room.objects.filter(emptied | unused).exclude(match__status=Match.Status.PLAYING)


def clear_stale() -> None:
    """Matches stay, and keep the nicknames that their guests played under."""
    stale_rooms().delete()
    for guest in stale_guests():
        with transaction.atomic():
            people.leave_all_rooms(guest)
            guest.plays.update(label=guest.name)
            guest_expired.send(User, user=guest)
            guest.delete()
