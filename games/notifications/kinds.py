"""The kinds of notice that the site's packages give, and their sentences."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error
from django.utils import timezone, translation

from accounts.languages import is_offered
from accounts.models import User
from games.notices import NOTICE_KINDS, NoticeKind, Topic
from games.notifications.models import Notification, Preferences, Way

logger = logging.getLogger(__name__)


def all_kinds() -> dict[str, NoticeKind]:
    return {kind.key: kind for feature in NOTICE_KINDS for kind in feature}


def urgent_keys() -> list[str]:
    return [key for key, kind in all_kinds().items() if kind.is_urgent]


def topics_for(user: User) -> list[Topic]:
    topics = {kind.topic.key: kind.topic for kind in all_kinds().values()}
    return [each for each in topics.values() if each.concerns is None or each.concerns(user)]


def is_wanted(notification: Notification, way: Way) -> bool:
    kind = all_kinds().get(notification.kind)
    return kind is not None and Preferences.of(notification.user).wants(kind.topic, way)


@contextmanager
def as_read_by(user: User) -> Iterator[None]:
    preferences = Preferences.of(user)
    language = user.language if is_offered(user.language) else preferences.language
    with translation.override(language), timezone.override(preferences.zone):
        yield


def sentence(notification: Notification) -> str | None:
    """In the active language and zone. `None` if it is cleared or out of date."""
    kind = all_kinds().get(notification.kind)  # Its feature may have been deleted.
    if kind is None or not notification.is_current:
        return None
    try:
        return kind.word(notification)
    except Error:
        raise
    except Exception:  # Or one faulty notice would hold up everyone's.
        logger.exception("%s could not be worded.", notification)
        return None


def wording(notification: Notification) -> str | None:
    """What to send, in its reader's language and zone. `None` if cleared, read or out of date."""
    if notification.read_at:
        return None
    with as_read_by(notification.user):
        return sentence(notification)
