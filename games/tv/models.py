from django.conf import settings
from django.db import models

from games import clock
from games.models import Room


class Television(models.Model):
    """A browser that shows one room's table. It is no person, and its key opens nothing else."""

    key_digest = models.CharField(max_length=64, unique=True)
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="televisions")
    # Whoever set it up, or has used its browser. It shows no room that shuts one of them out.
    owners = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="televisions")
    is_on = models.BooleanField(default=True)
    attached_at = models.DateTimeField(default=clock.now_datetime)
    seen_at = models.DateTimeField(default=clock.now_datetime)  # When it was last connected.
    used_at = models.DateTimeField(default=clock.now_datetime)  # When its room last had anyone.

    def __str__(self) -> str:
        return f"Television {self.pk}"
