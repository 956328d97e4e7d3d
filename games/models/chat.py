"""What is said in rooms, and complaints about it."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.names import ANONYMOUS
from games.engine.text import gettext_noop

MAX_MESSAGE = 200


class ChatMessage(models.Model):
    room = models.ForeignKey("Room", models.CASCADE, related_name="chat")
    # A message with no author is a notice from the moderators.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="chat"
    )
    text = models.CharField(max_length=MAX_MESSAGE)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def author(self) -> str:
        """A notice has no name, so its author is a word to translate when it is shown."""
        return self.user.name if self.user else gettext_noop("Moderator")


class Report(models.Model):
    class About(models.TextChoices):
        MESSAGE = "message", _("A message")
        NAME = "name", _("Their name")
        PLAYER = "player", _("How they behave")

    class Outcome(models.TextChoices):
        DISMISSED = "dismissed", pgettext_lazy("outcome of a report", "dismissed")
        WARNING = "warning", pgettext_lazy("outcome of a report", "warning")
        MUTE = "mute", pgettext_lazy("outcome of a report", "mute")
        BAN = "ban", pgettext_lazy("outcome of a report", "ban")

    about = models.CharField(
        pgettext_lazy("what a report is about", "about"), max_length=10, choices=About
    )
    accused = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports_against"
    )
    accused_name = models.CharField(_("name at the time"), max_length=150)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="reports_made",
        verbose_name=_("reporter"),
    )
    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="reports")
    note = models.CharField(_("note"), max_length=300, blank=True)
    # A copy of the chat around it, which stays whatever becomes of the messages.
    evidence = models.JSONField(default=list)
    created_at = models.DateTimeField(_("reported"), default=timezone.now)
    # Empty while open.
    outcome = models.CharField(
        _("outcome"), max_length=10, choices=Outcome, blank=True, db_index=True
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return gettext("Report on %(name)s") % {"name": self.shown_name}

    @property
    def shown_name(self) -> str:
        """The name is erased with its account."""
        return self.accused_name or gettext(ANONYMOUS)
