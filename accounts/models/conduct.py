"""What people and moderators do about other people."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone


class Ignore(models.Model):
    """`user` sees no chat from `other`. A block also keeps `other` out of the rooms they host."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ignores")
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ignored_by")
    blocks = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="ignored_once")]

    def __str__(self) -> str:
        return f"{self.user} {'blocks' if self.blocks else 'mutes'} {self.other}"


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        return self.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()), lifted_at=None)

    def bans(self) -> "SanctionQuerySet":
        """Those that are in force."""
        return self.in_force().filter(kind=Sanction.Kind.BAN)

    def unread(self) -> "SanctionQuerySet":
        """Warnings and mutes to show on every page. A ban has a page of its own."""
        return self.in_force().filter(is_acknowledged=False).exclude(kind=Sanction.Kind.BAN)


class Sanction(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning"
        MUTE = "mute"
        BAN = "ban"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=300, help_text="The person is shown this.")
    created_at = models.DateTimeField("given", default=timezone.now)
    expires_at = models.DateTimeField("until", null=True, blank=True)
    lifted_at = models.DateTimeField("lifted", null=True, blank=True)
    is_acknowledged = models.BooleanField("read by the person", default=False)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} for {self.user}"

    @property
    def is_in_force(self) -> bool:
        return self.lifted_at is None and not (self.expires_at and self.expires_at < timezone.now())

    @property
    def explanation(self) -> str:
        """What the person is told: what, until when, and why."""
        if self.kind == self.Kind.WARNING:
            return f"A moderator has warned you: {self.reason}"
        state = "muted" if self.kind == self.Kind.MUTE else "banned"
        return f"You are {state} until {_when(self.expires_at)}: {self.reason}"


def _when(moment: datetime | None) -> str:
    return f"{moment.day} {moment:%B %Y, %H:%M} UTC" if moment else "further notice"


class ModeratorAction(models.Model):
    """Who did what, when and why. In words, so that it outlives whatever it was done to."""

    at = models.DateTimeField("when", default=timezone.now)
    moderator = models.CharField("who", max_length=150)
    action = models.CharField("what", max_length=400)
    reason = models.CharField("why", max_length=300, blank=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = "log entry"
        verbose_name_plural = "moderation log"

    def __str__(self) -> str:
        return f"{self.moderator}: {self.action}"
