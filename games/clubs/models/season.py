"""Seasons, and the matches that count toward them."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from games import clock
from games.clubs.models.bases import MAX_NAME
from games.clubs.models.club import Club, Member
from games.clubs.points import points_for
from games.models import Match, Player


class Season(models.Model):
    """A numbered period of a club's standings. The latest is the current one."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME, blank=True)
    started_at = models.DateTimeField(default=clock.now_datetime)

    class Meta:
        ordering = ["-number"]
        get_latest_by = "number"
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="one_season_a_number")
        ]

    def __str__(self) -> str:
        return self.name or gettext("Season %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club.slug, self.number])


class Result(models.Model):
    """A finished match, in the season in which it ended."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="results")
    match = models.OneToOneField(Match, models.CASCADE, related_name="club_result")
    is_struck = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.match)

    @property
    def counts(self) -> bool:
        return not self.is_struck and self.match.status == Match.Status.FINISHED


class Score(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, related_name="scores")
    member = models.ForeignKey(Member, models.CASCADE, related_name="scores")
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    # The player's `Award`, kept so that the database can add up a season.
    half_wins = models.PositiveSmallIntegerField()
    rivals = models.PositiveSmallIntegerField()
    is_win = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.member}: {self.points}"

    @property
    def points(self) -> int:
        return round(points_for(self.half_wins, self.rivals))
