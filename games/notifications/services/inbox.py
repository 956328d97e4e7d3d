"""What someone sees in their inbox."""

from collections.abc import Iterable

from django.core.paginator import Page, Paginator
from django.db.models import Q

from accounts.models import User
from games.notifications import kinds
from games.notifications.models import Notification
from games.notifications.models.notification import NotificationQuerySet

PER_PAGE = 20


def listed(user: User) -> NotificationQuerySet:
    return user.notifications.current().filter(is_listed=True)


def open_page(user: User, number: str | None) -> tuple[Page[Notification], dict[Notification, str]]:
    """A page, with its sentences. What proves to be out of date is cleared, and others move up."""
    sentences: dict[Notification, str | None] = {}
    while True:
        page = Paginator(listed(user).select_related("sender"), PER_PAGE).get_page(number)
        sentences |= {each: kinds.sentence(each) for each in page if each not in sentences}
        shown = {each: text for each in page if (text := sentences[each])}
        if len(shown) == len(page):
            break
        user.notifications.filter(pk__in=[each.pk for each in page if each not in shown]).clear()
    return page, shown


def note_seen(user: User, shown: Iterable[Notification]) -> None:
    """They know of these now, so nothing more need be sent."""
    unsent = listed(user).filter(Q(push_at__isnull=False) | Q(mail_at__isnull=False))
    if (seen := unsent.filter(pk__in=[each.pk for each in shown])).exists():
        seen.update(push_at=None, mail_at=None)
