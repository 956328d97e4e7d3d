from django.conf import settings
from django.db import models
from django.urls import reverse

from games import clock
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.models import Match
from games.models.choices import game_choices


class Deal(models.Model):
    """One game's match for one day. Its first player makes it, so that no job has to."""

    day = models.DateField()  # Each player meets it when their own calendar does.
    secret_until = models.DateTimeField()  # Then its cards open, and no try counts any more.
    game_key = models.CharField(max_length=20, choices=game_choices)
    seed = models.CharField(max_length=128)
    options = models.JSONField()
    first = models.PositiveSmallIntegerField()
    par_by_round = models.JSONField(default=list)  # Empty until the expert has played.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "game_key"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{self.game_key} on {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily_day", args=[self.game_key, self.day])

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]

    @property
    def is_secret(self) -> bool:
        return clock.now_datetime() < self.secret_until

    @property
    def par(self) -> int | None:
        return sum(self.par_by_round) if self.par_by_round else None


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def scored(self) -> "AttemptQuerySet":
        """The tries that make up boards and streaks."""
        return self.filter(counts=True, score__isnull=False, match__status=Match.Status.FINISHED)


class Attempt(models.Model):
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    match = models.OneToOneField(Match, models.CASCADE, related_name="attempt")
    counts = models.BooleanField()  # A person's one try on the day. Any other is practice.
    score = models.IntegerField(null=True)  # Only for a match that was played to its end.
    # A try begun before this continues the streak, even if a change of zone has skipped a date.
    keeps_streak_until = models.DateTimeField(null=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["deal", "score"])]
        constraints = [
            models.UniqueConstraint(
                fields=["deal", "user"], condition=models.Q(counts=True), name="one_try_each"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.deal}"
