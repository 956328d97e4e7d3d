"""Deciding what to push. Each notice is handed on in the transaction that settles it, so once."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Case, When
from django_tasks import task

from accounts.models import Sanction
from config.runtime.tasks.queue import enqueue_once
from config.runtime.waiting import giving_way
from games import clock
from games.notifications import kinds
from games.notifications.models import Notification, Preferences, Way
from games.notifications.models.notification import NotificationQuerySet
from games.notifications.push import sending
from games.notifications.services import looking

BATCH = 10  # Their tasks are queued under one write lock.


def _due() -> NotificationQuerySet:
    due = Notification.objects.filter(push_at__lte=clock.now_datetime())
    return due.order_by(Case(When(kind__in=kinds.urgent_keys(), then=0), default=1), "push_at")


def queue_if_due() -> None:
    if _due().exists():
        enqueue_once(push_due)


@task()
def push_due() -> None:
    with_choices = "user__notification_preferences__choices"
    while batch := list(_due().with_people().prefetch_related(with_choices)[:BATCH]):
        with giving_way():
            _settle(batch, _chances(batch))


def _chances(batch: Sequence[Notification]) -> dict[Notification, datetime | None]:
    """For those that should be pushed: when to ask again, or `None` to push now."""
    now, seen = clock.now_datetime(), looking.being_looked_at(batch)
    bans = Sanction.objects.bans().filter(user__in=[each.user_id for each in batch])
    banned = set(bans.values_list("user", flat=True))
    chances: dict[Notification, datetime | None] = {}
    for each in batch:
        may_be_told = each.user.is_active and each.user_id not in banned
        if may_be_told and each not in seen and kinds.is_wanted(each, Way.PUSH):
            chance = Preferences.of(each.user).first_chance(now)
            chances[each] = chance if chance > now else None
    return chances


@transaction.atomic
def _settle(batch: Sequence[Notification], chances: dict[Notification, datetime | None]) -> None:
    # Asked again under the lock, as another process or the reader may have been quicker.
    still = _due().filter(pk__in=[each.pk for each in batch]).order_by("pk").select_for_update()
    ours = set(still.values_list("pk", flat=True))
    by_chance = defaultdict(list)
    for each in batch:
        if each.pk in ours:
            by_chance[chances.get(each)].append(each)
    for chance, group in by_chance.items():
        Notification.objects.filter(pk__in=[each.pk for each in group]).update(push_at=chance)
    if ready := [each for each in by_chance[None] if each in chances]:
        sending.queue(ready)
