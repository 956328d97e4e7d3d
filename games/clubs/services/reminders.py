"""Reminding members of a game night. The club's lock is why each reminder is given once."""

from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.clubs.models import Club, Night
from games.clubs.models.night import REMINDER
from games.clubs.notices import nights as notices
from games.clubs.services.changes import lock

BATCH = 100  # The scheduler has other work. The rest wait for its next call.


def _due() -> QuerySet[Night]:
    return Night.objects.filter(remind_at__lte=clock.now_datetime())


def remind_due() -> None:
    for night in _due().select_related("club").order_by("remind_at")[:BATCH]:
        _remind(night.club, night.pk)


@transaction.atomic
def _remind(club: Club, night_id: int) -> None:
    """A night that began while the site was down gets no reminder."""
    lock(club)
    for night in _due().filter(pk=night_id):
        now = clock.now_datetime()
        start = night.next_start(now)
        if start and start - REMINDER <= now and not club.is_closed:
            notices.remind(night, start)
        night.remind_at = None if club.is_closed else night.next_reminder(now)
        night.save(update_fields=["remind_at"])
