"""What is said in rooms, and complaints about it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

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
        return self.user.name if self.user else "Moderator"


class Report(models.Model):
    class About(models.TextChoices):
        MESSAGE = "message", "A message"
        NAME = "name", "Their name"
        PLAYER = "player", "How they behave"

    about = models.CharField(max_length=10, choices=About)
    accused = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports_against"
    )
    accused_name = models.CharField("name at the time", max_length=150)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports_made"
    )
    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="reports")
    note = models.CharField(max_length=300, blank=True)
    # A copy of the chat around it, which stays whatever becomes of the messages.
    evidence = models.JSONField(default=list)
    created_at = models.DateTimeField("reported", default=timezone.now)
    outcome = models.CharField(max_length=10, blank=True, db_index=True)  # Empty while open.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Report on {self.accused_name}"
