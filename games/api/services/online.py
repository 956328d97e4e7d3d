"""Which bots are waiting for invitations, on any process."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.api.models import Online
from games.api.services import tokens

RENEW_SECONDS = 5
LASTS = timedelta(seconds=3 * RENEW_SECONDS)

Listening = Mapping[UUID, tuple[int, list[str]]]  # Each socket's bot, and its ladders.


@transaction.atomic
def publish(listening: Listening, closed: Collection[UUID]) -> None:
    now = timezone.now()
    Online.objects.filter(Q(pk__in=closed) | Q(until__lt=now)).delete()
    Online.objects.bulk_create(
        [
            Online(id=pk, bot_id=bot_id, ladder=ladder, until=now + LASTS)
            for pk, (bot_id, ladder) in listening.items()
        ],
        update_conflicts=True,
        update_fields=["until"],
        unique_fields=["id"],
    )


def sockets() -> QuerySet[Online]:
    return Online.objects.filter(until__gt=timezone.now(), bot__in=tokens.bots_that_may_play())


def bots() -> QuerySet[User]:
    return User.objects.filter(pk__in=sockets().values("bot"))
