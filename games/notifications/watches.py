"""What keeps the bell and an open inbox current."""

from collections.abc import Set

from django.db.models import Count, Q, Sum

from games.notifications.models import Notification
from games.watches import Watch


def _unread_counts(user_ids: Set[int]) -> dict[int, str]:
    unread = Notification.objects.unread().filter(user__in=user_ids, is_listed=True)
    return {pk: str(count) for pk, count in unread.values_list("user").annotate(Count("pk"))}


def _inboxes(user_ids: Set[int]) -> dict[int, str]:
    listed = Notification.objects.current().filter(user__in=user_ids, is_listed=True)
    sums = listed.values_list("user").annotate(
        every=Sum("pk"), unread=Sum("pk", filter=Q(read_at=None), default=0)
    )
    return {pk: f"{every}.{unread}" for pk, every, unread in sums}


UNREAD = Watch("unread", _unread_counts)  # The bell shows the stamp itself, and fetches nothing.
INBOX = Watch("inbox", _inboxes)
