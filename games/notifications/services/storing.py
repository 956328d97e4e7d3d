"""Storing and clearing notices, in a few queries however many people they are for."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Case, Exists, Expression, F, OuterRef, Q, QuerySet, Value, When

from accounts.models import Ignore, Sanction, User
from games import clock
from games.notices import NoticeKind
from games.notifications.models import Choice, Notification, PushSubscription, Way
from games.notifications.models.notification import NotificationQuerySet
from games.notifications.services import mailing, upkeep
from games.notifications.watches import INBOX, UNREAD

LASTS = timedelta(days=30)  # Unless the notice says otherwise.


def is_silenced(user: User) -> bool:
    held = Sanction.objects.in_force().exclude(kind=Sanction.Kind.WARNING)
    return not user.is_active or held.filter(user__in=user.with_owner).exists()


def store(
    kind: NoticeKind,
    user_ids: Collection[int],
    *,
    about: int,
    path: str,
    occasion: str,
    by: User | None,
    facts: Mapping[str, Any],
    expires_at: datetime | None,
) -> None:
    if not user_ids or (by and is_silenced(by)):
        return
    now = clock.now_datetime()
    unlisted = Choice.objects.filter(topic=kind.topic.key, way=Way.INBOX, is_on=False)
    has_device = Exists(PushSubscription.objects.filter(user=OuterRef("pk")))
    may_mail = settings.EMAIL_ENABLED and not kind.topic.is_fleeting
    mail_at = Case(When(~Q(email=""), then=Value(now + mailing.UNREAD_FOR)))
    with transaction.atomic(savepoint=False):
        _insert_for_each(
            _readers(user_ids, by),
            user=F("pk"),
            sender=by and by.pk,
            kind=kind.key,
            about=about,
            occasion=occasion,
            facts=dict(facts),
            path=path,
            created_at=now,
            expires_at=expires_at or now + LASTS,
            is_listed=~Exists(unlisted.filter(preferences=OuterRef("pk"))),
            push_at=Case(When(has_device, then=Value(now))),
            mail_at=mail_at if may_mail else None,
            check_at=now + upkeep.FIRST_CHECK,
        )
        clear_replaced(Notification.objects.filter(kind=kind.key, about=about))
        UNREAD.changed()
        INBOX.changed()


def _readers(user_ids: Collection[int], by: User | None) -> QuerySet[User]:
    readers = User.objects.filter(pk__in=user_ids, is_bot=False, is_active=True)
    readers = readers.exclude(pk__in=Sanction.objects.bans().values("user"))
    if by is None:
        return readers
    ignoring = Ignore.objects.filter(other__in=by.with_owner).values("user")
    return readers.exclude(pk=by.pk).exclude(pk__in=ignoring)


def _insert_for_each(users: QuerySet[User], **columns: Any) -> None:
    """INSERT … SELECT, as `bulk_create` would prepare each row in Python under the write lock."""
    names, selected = [], {}
    for field in Notification._meta.concrete_fields:
        if field.name in columns and (value := columns[field.name]) is not None:
            names.append(connection.ops.quote_name(str(field.column)))
            is_computed = isinstance(value, Expression | F)
            selected[f"new_{field.name}"] = value if is_computed else Value(value, field)
    rows = users.annotate(**selected).order_by("pk").values_list(*selected)
    select, values = rows.query.sql_with_params()
    into = f"{Notification._meta.db_table} ({', '.join(names)})"
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {into} {select} ON CONFLICT DO NOTHING", values)


def clear_replaced(notifications: NotificationQuerySet) -> None:
    same = {name: OuterRef(name) for name in ("kind", "about", "user")}
    notifications.filter(Exists(Notification.objects.filter(**same, pk__gt=OuterRef("pk")))).clear()


def withdraw(kinds: Collection[NoticeKind], about: int, user_ids: Collection[int] | None) -> None:
    found = Notification.objects.filter(kind__in=[kind.key for kind in kinds], about=about)
    (found if user_ids is None else found.filter(user__in=user_ids)).clear()


def clear_from(sender_id: int, user_ids: Collection[int] | None = None) -> None:
    found = Notification.objects.filter(sender=sender_id)
    (found if user_ids is None else found.filter(user__in=user_ids)).clear()
