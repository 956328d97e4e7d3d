"""Bots as admins tune them, and work that bots do in the background."""

from statistics import fmean

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import convert

from games.catalog import GAMES
from games.engine.bots import REGULAR, Tempo, Traits
from games.engine.game import AnyGame
from games.engine.opponents import lead
from games.models.choices import BOT_LEVELS, bot_face_choices, game_choices, habit_choices


def _between(least: float, most: float) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class BotProfile(models.Model):
    name = models.CharField(
        _("name"), max_length=20, help_text=_("What hosts see when they add a bot.")
    )
    game_key = models.CharField(_("game"), max_length=20, choices=game_choices)
    face = models.CharField(
        _("face"),
        max_length=20,
        blank=True,
        db_default="",
        default="",
        choices=bot_face_choices,
        help_text=_("A bot with a face of its own sits under this profile’s name."),
    )
    own_line = models.CharField(
        _("how it plays"),
        max_length=120,
        blank=True,
        db_default="",
        default="",
        help_text=_("A line for players. Left empty, it describes the habit, or else the level."),
    )
    level = models.CharField(
        _("level"),
        max_length=20,
        choices=BOT_LEVELS,
        default=REGULAR,
        help_text=_(
            "Its way of thinking. Casual plays on instinct, regular by sound rules of "
            "thumb, and expert also searches."
        ),
    )
    memory = models.FloatField(
        _("memory"),
        default=1,
        validators=_between(0, 1),
        help_text=_("From 0, soon forgetting the cards it saw, to 1, forgetting nothing."),
    )
    mistakes = models.FloatField(
        _("mistake rate"),
        default=0,
        validators=_between(0, 1),
        help_text=_("From 0 to 1: the chance that a decision goes wrong. 0.15 feels human."),
    )
    boldness = models.FloatField(
        _("boldness"),
        default=0.5,
        validators=_between(0, 1),
        help_text=_("From 0 to 1, with 0.5 neutral. A bolder bot calls and Boinks sooner."),
    )
    habit = models.CharField(
        _("habit"),
        max_length=20,
        blank=True,
        db_default="",
        default="",
        choices=habit_choices,
        help_text=_("A lapse that players can notice and play on."),
    )
    habit_rate = models.FloatField(
        _("habit rate"),
        db_default=1,
        default=1,
        validators=_between(0, 1),
        help_text=_("From 0 to 1: the chance that it gives in to its habit."),
    )
    think_seconds = models.FloatField(
        _("thinking delay"),
        default=Tempo().think,
        validators=_between(0.8, 5),
        help_text=_("Seconds over a decision, from 0.8 to 5. Any faster would rob people of taps."),
    )
    tap_seconds = models.FloatField(
        _("tap delay"),
        default=Tempo().tap,
        validators=_between(0.5, 2.3),
        help_text=_(
            "Seconds before a move out of turn, from 0.5 to 2.3. Any slower would miss it."
        ),
    )
    playouts = models.PositiveIntegerField(
        _("search budget"),
        null=True,
        blank=True,
        validators=_between(0, 50_000),
        help_text=_(
            "Imagined deals for one move, up to 50,000. Only an expert uses them, and with 0 it "
            "plays as regular. Left empty, it is the game’s usual, which takes under a second."
        ),
    )
    is_offered = models.BooleanField(
        _("offered"), default=True, help_text=_("Whether hosts can add it. Seated bots play on.")
    )

    class Meta:
        ordering = ["game_key", "pk"]
        verbose_name = _("bot profile")
        verbose_name_plural = _("bot profiles")
        constraints = [
            models.UniqueConstraint(fields=["game_key", "name"], name="one_profile_a_name")
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.get_game_key_display()})"

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]

    @property
    def traits(self) -> Traits:
        chosen = {name: getattr(self, name) for name in Traits.__struct_fields__}
        if self.playouts is None:
            chosen["playouts"] = self.game.levels[self.level].playouts
        if not self.habit:
            del chosen["habit_rate"]
        return Traits(**chosen)

    @property
    def tempo(self) -> Tempo:
        return Tempo(self.think_seconds, self.tap_seconds)

    @property
    def line(self) -> str:
        return self.own_line or gettext(self.game.roster.line_for(self.traits))

    @property
    def rating(self) -> int | None:
        """A shipped opponent's if it plays just like one, or else its trial's, once that ends."""
        if self.game_key not in GAMES:
            return None
        if (shipped := self.game.roster.rating_of(self.traits)) is not None:
            return shipped
        trial: Trial | None = getattr(self, "trial", None)
        return trial.rating if trial and trial.measures(self) else None


class InstalledOpponent(models.Model):
    """A shipped opponent that this site has been given, whatever became of its profile."""

    game_key = models.CharField(max_length=20)
    name = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game_key", "name"], name="installed_once")]

    def __str__(self) -> str:
        return f"{self.name} ({self.game_key})"


class Job(models.Model):
    """Work done in steps, each of which is a task."""

    steps = models.PositiveSmallIntegerField()
    results = models.JSONField(default=list)

    class Meta:
        abstract = True

    @property
    def is_done(self) -> bool:
        return len(self.results) >= self.steps


class Review(Job):
    """The coach's remarks on one player's match, a round at each step."""

    player = models.OneToOneField("Player", models.CASCADE, related_name="review")
    is_outdated = models.BooleanField(default=False)  # An earlier release's coach made it.

    def __str__(self) -> str:
        return f"Review of {self.player}"


class Trial(Job):
    """A profile's latest short arena, a deal at each step."""

    profile = models.OneToOneField(BotProfile, models.CASCADE, related_name="trial")
    traits = models.JSONField()  # As they were when it began.
    # The name of a shipped opponent. It is empty until the first step has picked one.
    against = models.CharField(max_length=20, blank=True, default="Regular", db_default="Regular")
    rounds = models.PositiveSmallIntegerField(default=1, db_default=1)  # In each match.

    class Meta:
        verbose_name = _("trial")
        verbose_name_plural = _("trials")

    def __str__(self) -> str:
        return gettext("Trial of %(profile)s") % {"profile": self.profile}

    @property
    def tried(self) -> Traits:
        return convert(self.traits, Traits)

    def measures(self, profile: BotProfile) -> bool:
        """Whether it is of the profile as that is now, in its game's default match."""
        return self.tried == profile.traits and self.rounds == profile.game.default_rounds

    @property
    def rating(self) -> int | None:
        if not self.is_done:
            return None
        return round(self.profile.game.roster.ratings[self.against] + lead(fmean(self.results)))
