"""Clearing unread notices that went out of date unannounced, and deleting old rows."""

from collections import defaultdict
from datetime import timedelta

from django.db import transaction
from django_tasks import task

from config.runtime.tasks.queue import enqueue_once
from config.runtime.waiting import giving_way
from games import clock
from games.notifications import kinds
from games.notifications.models import Notification
from games.notifications.models.notification import NotificationQuerySet
from games.rooms.services.housekeeping import in_batches

# The bell only counts rows, so these checks keep it true. The wait doubles with a notice's age.
FIRST_CHECK, SLOWEST_CHECK = timedelta(minutes=1), timedelta(hours=6)
KEPT_AFTER_EXPIRY = timedelta(days=30)
BATCH = 50


def _unchecked() -> NotificationQuerySet:
    return Notification.objects.filter(check_at__lte=clock.now_datetime()).order_by("check_at")


def queue_checks_if_due() -> None:
    if _unchecked().exists():
        enqueue_once(check_unread)


@task()
def check_unread() -> None:
    while batch := list(_unchecked().with_people()[:BATCH]):
        now, outdated, by_wait = clock.now_datetime(), [], defaultdict(list)
        for each in batch:
            with giving_way():
                holds = kinds.wording(each)
            if holds:
                by_wait[min(max(now - each.created_at, FIRST_CHECK), SLOWEST_CHECK)].append(each.pk)
            else:
                outdated.append(each.pk)
        with transaction.atomic():
            Notification.objects.filter(pk__in=outdated).clear()
            for wait, ids in by_wait.items():
                _unchecked().filter(pk__in=ids).update(check_at=now + wait)


def _old() -> NotificationQuerySet:
    cutoff = clock.now_datetime() - KEPT_AFTER_EXPIRY
    return Notification.objects.filter(expires_at__lt=cutoff).order_by()


def queue_tidying_if_due() -> None:
    if _old().exists():
        enqueue_once(tidy)


@task()
def tidy() -> None:
    in_batches(_old(), size=200)
