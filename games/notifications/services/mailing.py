"""Mail about an inbox that has gone unread, gathered into one message."""

from collections.abc import Sequence
from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import ngettext
from django_tasks import TaskContext, task

from accounts.models import SiteSwitches, User
from config.runtime import mail
from config.runtime.tasks.queue import enqueue_once
from config.runtime.waiting import giving_way
from games import clock
from games.notifications import kinds
from games.notifications.models import Notification, Preferences, Way
from games.notifications.models.notification import NotificationQuerySet

UNREAD_FOR = timedelta(hours=1)
MOST_A_DAY = 3
APART = timedelta(days=1) / MOST_A_DAY
MOST_LISTED = 20


def has_address(user: User) -> bool:
    if not (settings.EMAIL_ENABLED and user.email):
        return False
    return bool(EmailAddress.objects.filter(user=user, email=user.email.lower(), verified=True))


def _due() -> NotificationQuerySet:
    return Notification.objects.filter(mail_at__lte=clock.now_datetime()).order_by("mail_at")


def queue_if_due() -> None:
    if _due().exists():
        enqueue_once(gather_due)


@task()
def gather_due() -> None:
    while first := _due().with_people().first():
        with giving_way():
            _gather(first.user)


def _gather(user: User) -> None:
    """Queue one mail with all that waits, or put it off. Nothing of theirs is left due."""
    waiting = user.notifications.exclude(mail_at=None)
    candidates, now = list(waiting), clock.now_datetime()
    worthy = _worth_mailing(user, candidates)
    unworthy = [each.pk for each in candidates if each not in worthy]
    with transaction.atomic():
        user.lock()  # Another process may be doing the same.
        waiting.filter(pk__in=unworthy).update(mail_at=None)
        chosen = waiting.filter(pk__in=[each.pk for each in worthy])
        if not (due := chosen.filter(mail_at__lte=now)).exists():
            return
        preferences, _is_new = Preferences.objects.get_or_create(user=user)
        earliest = max(now, preferences.mailed_at + APART) if preferences.mailed_at else now
        if (chance := preferences.first_chance(earliest)) > now:
            due.update(mail_at=chance)
            return
        send_digest.enqueue(user.pk, list(chosen.values_list("pk", flat=True)))
        chosen.update(mail_at=None)
        Preferences.objects.filter(user=user).update(mailed_at=now)


def _worth_mailing(user: User, notifications: Sequence[Notification]) -> dict[Notification, str]:
    may_be_told = user.is_active and not user.sanctions.bans().exists()
    if not (may_be_told and has_address(user) and _origin(user)):
        return {}
    wanted = (each for each in notifications if kinds.is_wanted(each, Way.MAIL))
    return {each: text for each in wanted if (text := kinds.wording(each))}


def _origin(user: User) -> str:
    return str(settings.SITE_URL) or Preferences.of(user).origin


@task(queue_name="mail", takes_context=True)
def send_digest(context: TaskContext, user_id: int, ids: list[int]) -> None:
    if (user := User.objects.filter(pk=user_id).first()) is None:
        return
    unsent = user.notifications.filter(pk__in=ids, is_mailed=False)
    if worthy := _worth_mailing(user, list(unsent)):
        with kinds.as_read_by(user):
            message = _write(user, worthy)
        mail.send(context, message, useful_for=APART)  # By then the next may be on its way.
        with transaction.atomic():
            unsent.filter(pk__in=[each.pk for each in worthy]).update(is_mailed=True)
            Preferences.objects.filter(user=user).update(mailed_at=clock.now_datetime())


def _write(user: User, worthy: dict[Notification, str]) -> EmailMessage:
    origin, site_name = _origin(user), SiteSwitches.current().site_name
    unsubscribe = origin + reverse("unsubscribe", args=[Preferences.of(user).unsubscribe_key])
    # This view has its reader sign in first, which the place itself may not.
    lines = [
        (text, origin + reverse("open_notification", args=[each.pk]))
        for each, text in worthy.items()
    ]
    subject = ngettext(
        "%(count)d notification is waiting for you at %(site_name)s",
        "%(count)d notifications are waiting for you at %(site_name)s",
        len(lines),
    ) % {"count": len(lines), "site_name": site_name}
    values = {
        "name": user.name,
        "site_name": site_name,
        "origin": origin,
        "lines": lines[:MOST_LISTED],
        "more": len(lines[MOST_LISTED:]),
        "unsubscribe": unsubscribe,
    }
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    body = render_to_string("notifications/mail/digest.txt", values)
    sender = get_adapter().get_from_email()
    return EmailMessage(" ".join(subject.split()), body, sender, [user.email], headers=headers)
