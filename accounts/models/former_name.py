from django.conf import settings
from django.db import models


class FormerName(models.Model):
    """An account's name before a moderator changed it, or that of a guest who signed in to it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    # Logs and reports go on knowing a guest by this id, though the row is gone.
    guest_id = models.PositiveBigIntegerField(null=True, blank=True)
    joined_at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
