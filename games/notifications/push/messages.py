"""What a device is sent. static/js/push/worker.js shows it."""

import json
from datetime import timedelta
from typing import NamedTuple

from django.urls import reverse
from django.utils import translation
from django.utils.crypto import salted_hmac

from accounts.models import SiteSwitches
from config.runtime.icons import site_icons
from games import clock
from games.notifications import kinds
from games.notifications.models import Notification

KEPT_FOR = timedelta(days=1)  # By the service, for a device that is off.
URGENT_WITHIN = timedelta(days=1)  # What lapses sooner is worth waking a sleeping phone for.
MOST_CHARACTERS = 500  # A service need take only 4,096 bytes.


class Message(NamedTuple):
    content: bytes
    headers: dict[str, str]


def message_for(notification: Notification) -> Message | None:
    """`None` once it is read, cleared or out of date."""
    if (sentence := kinds.wording(notification)) is None:
        return None
    with kinds.as_read_by(notification.user):
        language = translation.get_language()
    # A second copy, or later news of the same thing, replaces this at the service and on screen.
    subject = f"{notification.user_id} {notification.kind} {notification.about}"
    tag = salted_hmac(__name__, subject).hexdigest()[:32]
    content = {
        "id": notification.pk,
        "title": SiteSwitches.current().site_name,
        "body": _shortened(sentence),
        "lang": language,
        "tag": tag,
        "icon": site_icons().small,
        "timestamp": int(notification.created_at.timestamp() * 1000),
        "url": reverse("open_notification", args=[notification.pk]),
        "path": notification.path,
    }
    left = notification.expires_at - clock.now_datetime()
    headers = {
        "TTL": str(max(int(min(left, KEPT_FOR).total_seconds()), 0)),
        "Urgency": "high" if left <= URGENT_WITHIN else "normal",
        "Topic": tag,
    }
    return Message(json.dumps(content, ensure_ascii=False).encode(), headers)


def _shortened(sentence: str) -> str:
    """Django's `Truncator` doesn't count combining marks, so it sets no limit on the size."""
    return sentence if len(sentence) <= MOST_CHARACTERS else f"{sentence[: MOST_CHARACTERS - 1]}…"
