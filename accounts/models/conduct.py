"""What people and moderators do about other people."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts import usual_reasons
from accounts.dates import spell_out
from accounts.log_wording import describe_entry
from accounts.models.user import User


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
        """Filter to those in force, the longest first. A warning is in force until it is read."""
        warning = Q(kind=Sanction.Kind.WARNING)
        running = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
        held = self.filter((warning & Q(is_acknowledged=False)) | (~warning & running))
        return held.filter(lifted_at=None).order_by(F("expires_at").desc(nulls_first=True), "-pk")

    def bans(self) -> "SanctionQuerySet":
        """Filter to the bans that are in force."""
        return self.in_force().filter(kind=Sanction.Kind.BAN)

    def to_show(self) -> list["Sanction"]:
        """List each person's warnings and their longest mute. A ban has a page of its own."""
        shown: dict[object, Sanction] = {}
        for each in self.in_force().exclude(kind=Sanction.Kind.BAN):
            shown.setdefault(each if each.kind == Sanction.Kind.WARNING else each.user_id, each)
        return list(shown.values())

    def unread(self) -> list["Sanction"]:
        return [each for each in self.to_show() if not each.is_acknowledged]


class Sanction(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning", pgettext_lazy("sanction", "Warning")
        MUTE = "mute", pgettext_lazy("sanction", "Mute")
        BAN = "ban", pgettext_lazy("sanction", "Ban")

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="sanctions",
        verbose_name=gettext_lazy("user"),
    )
    kind = models.CharField(gettext_lazy("kind"), max_length=10, choices=Kind)
    reason = models.CharField(
        gettext_lazy("reason"), max_length=300, help_text=gettext_lazy("The person is shown this.")
    )
    created_at = models.DateTimeField(gettext_lazy("given"), default=timezone.now)
    expires_at = models.DateTimeField(gettext_lazy("until"), null=True, blank=True)
    lifted_at = models.DateTimeField(gettext_lazy("lifted"), null=True, blank=True)
    is_acknowledged = models.BooleanField(gettext_lazy("read by the person"), default=False)
    # Set when it followed a browser to a new guest or account. They are lifted together.
    copy_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="copies"
    )

    objects = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = gettext_lazy("sanction")
        verbose_name_plural = gettext_lazy("sanctions")

    def __str__(self) -> str:
        words = {
            "warning": _("Warning for %(name)s"),
            "mute": _("Mute for %(name)s"),
            "ban": _("Ban for %(name)s"),
        }
        return words[self.kind] % {"name": self.user}

    def copy_to(self, user: User) -> None:
        user.sanctions.get_or_create(
            copy_of_id=self.copy_of_id or self.pk,
            defaults={"kind": self.kind, "reason": self.reason, "expires_at": self.expires_at},
        )

    @property
    def is_in_force(self) -> bool:
        if self.kind == self.Kind.WARNING:
            return self.lifted_at is None and not self.is_acknowledged
        return self.lifted_at is None and not (self.expires_at and self.expires_at < timezone.now())

    @property
    def shown_reason(self) -> str:
        return usual_reasons.to_show(self.reason)

    @property
    def explanation(self) -> str:
        return explain(self.kind, self.expires_at, self.reason)


def explain(kind: str, until: datetime | None, reason: str) -> str:
    """Tell a person what their sanction is, why, and until when in their time zone."""
    if kind == Sanction.Kind.WARNING:
        words = _("A moderator has warned you: %(reason)s")
    elif kind == Sanction.Kind.MUTE and until:
        words = _("You are muted until %(time)s: %(reason)s")
    elif kind == Sanction.Kind.MUTE:
        words = _("You are muted until further notice: %(reason)s")
    elif until:
        words = _("You are banned until %(time)s: %(reason)s")
    else:
        words = _("You are banned until further notice: %(reason)s")
    return words % {"time": until and spell_out(until), "reason": usual_reasons.to_show(reason)}


class ModeratorAction(models.Model):
    """Who did what, when and why. It copies names, so that it outlives what they name."""

    at = models.DateTimeField(gettext_lazy("when"), default=timezone.now)
    moderator = models.CharField(gettext_lazy("who"), max_length=150)
    kind = models.CharField(max_length=20, blank=True, default="")  # A `LogKind`.
    facts = models.JSONField(default=dict, blank=True)
    # The kind and facts as plain text, to search. In an old entry with no kind, its English.
    action = models.CharField(gettext_lazy("what"), max_length=400)
    reason = models.CharField(gettext_lazy("why"), max_length=300, blank=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = gettext_lazy("log entry")
        verbose_name_plural = gettext_lazy("moderation log")

    def __str__(self) -> str:
        return f"{self.moderator}: {self.wording}"

    @property
    def wording(self) -> str:
        return describe_entry(self.kind, self.facts) or self.action
