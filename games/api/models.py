"""A bot's account is a `User`, and its place on the ladder a `Rating`. These are the rest."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class Token(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="token", verbose_name=_("user")
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name = _("token")
        verbose_name_plural = _("tokens")

    def __str__(self) -> str:
        return gettext("Token of %(name)s") % {"name": self.user}


class Online(models.Model):
    """An open invitations socket. Not in the cache, so that processes agree while Redis is down."""

    id = models.UUIDField(primary_key=True)
    bot = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="online")
    ladder = models.JSONField(default=list)  # The games whose ladder it is willing to play on.
    until = models.DateTimeField()  # Its process keeps putting this off, unless it is killed.

    def __str__(self) -> str:
        return f"{self.bot} is online"
