from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

KEY_LENGTH = 24
MOST_USES = 1000


def new_key() -> str:
    return get_random_string(KEY_LENGTH)


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(weeks=2)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def good_for(self, key: str) -> "InvitationQuerySet":
        """Filter to the usable invitation with this key, ignoring what a chat app added to it."""
        key = key[:KEY_LENGTH]
        running = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
        return self.filter(running, key=key, used__lt=F("uses")) if key.isalnum() else self.none()


class Invitation(models.Model):
    """A link that lets people sign up while that is by invitation only."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    note = models.CharField(_("for"), max_length=100, help_text=_("Only staff see this."))
    uses = models.PositiveSmallIntegerField(
        _("accounts that it can make"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_USES)],
    )
    used = models.PositiveSmallIntegerField(_("accounts made"), default=0, editable=False)
    expires_at = models.DateTimeField(_("until"), null=True, blank=True, default=in_two_weeks)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note

    @property
    def path(self) -> str:
        return reverse("account_signup", query={"invitation": self.key})
