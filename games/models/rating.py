"""How well people play."""

from django.conf import settings
from django.db import models

from games.models.choices import game_choices

PROVISIONAL_MATCHES = 10
POINTS_PER_MU = 30


class Rating(models.Model):
    """An openskill estimate for one person in one game."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    game_key = models.CharField("game", max_length=20, choices=game_choices)
    mu = models.FloatField(default=25)
    sigma = models.FloatField(default=25 / 3)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game_key"], name="one_rating_a_game")
        ]

    def __str__(self) -> str:
        return f"{self.points}{'?' if self.is_provisional else ''}"

    @property
    def points(self) -> int:
        """The estimate on the scale that chess made familiar, where a newcomer has 1500."""
        return round(1500 + POINTS_PER_MU * (self.mu - 25))

    @property
    def precision(self) -> float:
        """How sure the estimate is, in a form to which each match adds its own share."""
        return self.sigma**-2

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class Tally(models.Model):
    """One player's tries at one of a game's feats in one round, kept so profiles replay nothing."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="tallies")
    feat = models.CharField(max_length=20)
    tries = models.PositiveIntegerField()
    successes = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.feat}: {self.successes} of {self.tries}"
