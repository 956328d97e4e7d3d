from django.conf import settings
from django.db import models

from games.catalog import GAMES
from games.engine.game import AnyGame
from games.models import BotProfile, Match
from games.models.choices import game_choices
from games.models.rating import PROVISIONAL_MATCHES


class SoloRating(models.Model):
    """The sum of one person's challenges in one game, from which it can be made again."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="solo_ratings")
    game_key = models.CharField(max_length=20, choices=game_choices)
    rating = models.FloatField()
    deviation = models.FloatField()  # How unsure the rating is, in its own points.
    challenges = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game_key"], name="one_solo_rating_a_game")
        ]

    def __str__(self) -> str:
        return f"{self.points}{'?' if self.is_provisional else ''}"

    @property
    def points(self) -> int:
        return round(self.rating)

    @property
    def is_provisional(self) -> bool:
        return self.challenges < PROVISIONAL_MATCHES


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def counted(self) -> "ChallengeQuerySet":
        """Those that make up a rating and a record, in the order that they were settled."""
        placed = self.filter(place__isnull=False).exclude(match__status=Match.Status.VOID)
        return placed.order_by("settled_at", "pk")


class Challenge(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="challenges")
    game_key = models.CharField(max_length=20, choices=game_choices)
    match = models.OneToOneField(Match, models.CASCADE, related_name="challenge")
    opponent = models.ForeignKey(BotProfile, models.SET_NULL, null=True, related_name="+")
    # As they were at the deal, whatever an admin does to the profile later.
    opponent_name = models.CharField(max_length=20)
    opponent_rating = models.IntegerField()
    is_excused = models.BooleanField(default=False)  # Staff stepped in, so it gets no place.
    settled_at = models.DateTimeField(null=True)  # When it was given its place.
    place = models.PositiveSmallIntegerField(null=True)  # The last, if it was not played out.
    tied_with = models.PositiveSmallIntegerField(default=0)  # How many bots share that place.
    score = models.IntegerField(null=True)  # Only for a match that was played to its end.
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)

    objects = ChallengeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.user} against {self.opponent_name}"

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]

    @property
    def was_given_up(self) -> bool:
        return self.place is not None and self.score is None

    @property
    def gain(self) -> int | None:
        if self.rating_before is None or self.rating_after is None:
            return None
        return self.rating_after - self.rating_before
