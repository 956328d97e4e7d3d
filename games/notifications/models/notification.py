from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q

from games import clock

_UNREAD = Q(read_at=None, is_cleared=False)
_NOTHING_DUE = dict.fromkeys(("push_at", "mail_at", "check_at"))


class NotificationQuerySet(models.QuerySet["Notification"]):
    def current(self) -> Self:
        return self.filter(is_cleared=False, expires_at__gt=clock.now_datetime())

    def unread(self) -> Self:
        return self.filter(_UNREAD, expires_at__gt=clock.now_datetime())

    def with_people(self) -> Self:
        return self.select_related("user__notification_preferences", "sender")

    def mark_read(self) -> None:
        self.filter(_UNREAD).update(read_at=clock.now_datetime(), **_NOTHING_DUE)

    def clear(self) -> None:
        self.filter(is_cleared=False).update(is_cleared=True, **_NOTHING_DUE)


class Notification(models.Model):
    """A notice to one person. Once cleared it stays for a while, so that it isn't given again."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="notifications_caused"
    )
    kind = models.CharField(max_length=40)
    about = models.BigIntegerField()
    occasion = models.CharField(max_length=60, blank=True)
    facts = models.JSONField(default=dict)
    path = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=clock.now_datetime)
    expires_at = models.DateTimeField(db_index=True)
    read_at = models.DateTimeField(null=True)
    is_cleared = models.BooleanField(default=False, db_default=False)
    is_listed = models.BooleanField(default=True)  # Off if they want it only by push or mail.
    is_mailed = models.BooleanField(default=False, db_default=False)
    # When to decide on pushing it, on mailing it, and whether it still holds. Empty once settled.
    push_at = models.DateTimeField(null=True)
    mail_at = models.DateTimeField(null=True)
    check_at = models.DateTimeField(null=True)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["kind", "about", "user", "occasion"], name="told_once")
        ]
        indexes = [
            models.Index(fields=["user", "expires_at"], condition=_UNREAD, name="notices_unread"),
            *(
                models.Index(
                    fields=[due], condition=Q((f"{due}__isnull", False)), name=f"notices_{due}"
                )
                for due in _NOTHING_DUE
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.about} for user {self.user_id}"

    @property
    def is_current(self) -> bool:
        return not self.is_cleared and self.expires_at > clock.now_datetime()
