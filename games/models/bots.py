"""Bots as admins tune them, and work that bots do in the background."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.catalog import GAMES
from games.engine.bots import REGULAR, Tempo, Traits
from games.models.choices import BOT_LEVELS, game_choices


def _between(least: float, most: float) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class BotProfile(models.Model):
    name = models.CharField(
        _("name"), max_length=20, help_text=_("What hosts see when they add a bot.")
    )
    game_key = models.CharField(_("game"), max_length=20, choices=game_choices)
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
    def traits(self) -> Traits:
        chosen = {name: getattr(self, name) for name in Traits.__struct_fields__}
        if self.playouts is None:
            chosen["playouts"] = GAMES[self.game_key].levels[self.level].playouts
        return Traits(**chosen)

    @property
    def tempo(self) -> Tempo:
        return Tempo(self.think_seconds, self.tap_seconds)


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

    class Meta:
        verbose_name = _("trial")
        verbose_name_plural = _("trials")

    def __str__(self) -> str:
        return gettext("Trial of %(profile)s") % {"profile": self.profile}
