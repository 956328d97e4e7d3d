from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from games import clock
from games.models.choices import game_choices
from games.models.match import new_slug


def seat_name(seat: int) -> str:
    """What a player who has no name is called."""
    return _("Seat %(number)d") % {"number": seat + 1}


class ImportedMatch(models.Model):
    """A record that someone brought. It is kept apart from matches, so no statistic counts it."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    title = models.CharField(max_length=120, blank=True)  # Only in old rows, which have no names.
    game_key = models.CharField(max_length=20, blank=True, default="", choices=game_choices)
    names = models.JSONField(default=list, blank=True)  # By seat. Empty where the record gave none.
    record = models.TextField()
    created_at = models.DateTimeField(default=clock.now_datetime)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        if not self.names:
            return self.title
        names = ", ".join(name or seat_name(seat) for seat, name in enumerate(self.names))
        title = _("%(game)s: %(names)s") % {"game": self.get_game_key_display(), "names": names}
        return title[:120]

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.slug])
