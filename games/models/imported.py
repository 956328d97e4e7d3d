from django.conf import settings
from django.db import models
from django.urls import reverse

from games import clock
from games.models.match import new_slug


class ImportedMatch(models.Model):
    """A record that someone brought. It is kept apart from matches, so no statistic counts it."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    title = models.CharField(max_length=120)
    record = models.TextField()
    created_at = models.DateTimeField(default=clock.now_datetime)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.slug])
