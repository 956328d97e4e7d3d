from django.conf import settings
from django.db import models

from games import clock


class Notification(models.Model):
    """A notice to one person. Once cleared it stays for a while, so that it isn't given again."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notifications_caused"
    )
    kind = models.CharField(max_length=40)
    about = models.BigIntegerField()
    occasion = models.CharField(max_length=60, blank=True)
    facts = models.JSONField(default=dict)
    path = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=clock.now_datetime)
    expires_at = models.DateTimeField()
    read_at = models.DateTimeField(null=True)
    is_cleared = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["kind", "about", "user", "occasion"], name="told_once")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.about} for user {self.user_id}"
