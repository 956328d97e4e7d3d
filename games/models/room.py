"""A room, the people in it, and the seats that its next match will have."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games import clock, codes
from games.catalog import GAMES
from games.engine import pace
from games.engine.game import AnyGame
from games.engine.options import Options
from games.models import kinds
from games.models.choices import game_choices, timer_choices


class Room(models.Model):
    class Speed(models.TextChoices):
        SLOW = "slow", _("Relaxed")
        NORMAL = "normal", _("Normal")
        FAST = "fast", _("Fast")

    code = models.CharField(_("code"), max_length=codes.LENGTH, unique=True)
    kind = models.CharField(
        _("kind"), max_length=10, choices=kinds.kind_choices, default=kinds.ONLINE.key
    )
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="hosted_rooms",
        verbose_name=_("host"),
    )
    # The page of whatever it belongs to, which its screens lead back to.
    parent_path = models.CharField(max_length=100, blank=True, default="", db_default="")
    handed_over_at = models.DateTimeField(null=True, blank=True)  # When the host last changed.
    game_key = models.CharField(_("game"), max_length=20, choices=game_choices)
    # By game, so that a host who switches game and back finds their choices kept.
    options_by_game = models.JSONField(default=dict, blank=True)
    timer = models.PositiveIntegerField(choices=timer_choices, default=30)
    # A slow match starts by itself once this many are seated. 0 stands for all who are invited.
    starts_with = models.PositiveSmallIntegerField(null=True, blank=True)
    # These two hold only while one person plays alone against bots.
    bot_speed = models.CharField(
        max_length=10, choices=Speed, default=Speed.NORMAL, db_default=Speed.NORMAL
    )
    shows_seen = models.BooleanField(default=False, db_default=False)
    is_public = models.BooleanField(_("public"), default=False)
    is_rated = models.BooleanField("rated", default=False)
    is_unlisted = models.BooleanField("unlisted by a moderator", default=False)
    is_held = models.BooleanField("paused by a moderator", default=False)
    is_locked = models.BooleanField("locked", default=False)
    registered_only = models.BooleanField(default=False)
    quick_chat_only = models.BooleanField(default=False)
    barred = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="barred_from"
    )
    is_closed = models.BooleanField(_("closed"), default=False)
    closed_by_staff = models.BooleanField(default=False)
    # In play or showing its result. A room without one is in its lobby.
    match = models.ForeignKey("Match", models.SET_NULL, null=True, blank=True, related_name="+")
    # Counts changes, so that every process can tell when its copy is stale.
    version = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=clock.now_datetime)
    updated_at = models.DateTimeField(_("updated at"), default=clock.now_datetime, db_index=True)

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        permissions = [("moderate_room", "Can watch, pause and close rooms")]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def traits(self) -> kinds.RoomKind:
        return kinds.kind_of(self.kind)

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]

    @property
    def is_slow(self) -> bool:
        return pace.is_slow(self.timer)

    @property
    def options(self) -> Options:
        fixed = self.game.slow_rules.FIXED if self.is_slow else {}
        return self.game.clean_options({**self.options_by_game.get(self.game_key, {}), **fixed})

    @property
    def is_unclaimed(self) -> bool:
        """Whether it was opened for nobody, so that the first to enter becomes its host."""
        return self.host_id is None and not (self.is_locked or self.is_closed or self.match_id)

    @property
    def in_play(self) -> bool:
        return self.match is not None and self.match.in_play


class Member(models.Model):
    """Someone in a room, whether seated or watching."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    on_duty = models.BooleanField(default=False)  # A moderator who came to watch, and never hosts.
    queued_at = models.DateTimeField(null=True, blank=True)  # Set while they wait for a seat.
    # An outside bot that the host added. Like our own, it never hosts or keeps a room open.
    is_invited = models.BooleanField(default=False, db_default=False)
    wants_rematch_of = models.ForeignKey(
        "Match", models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="in_a_room_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.room}"


class Removal(models.Model):
    """Someone who was shown out of a room, and has not come back."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="removals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="removals")
    by_staff = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="removed_once")]

    def __str__(self) -> str:
        return f"{self.user} out of {self.room}"


class Seat(models.Model):
    """A person or a bot. Seats go clockwise in the order that they were taken."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="seats"
    )
    bot_name = models.CharField(max_length=20, blank=True)
    bot_profile = models.ForeignKey("BotProfile", models.SET_NULL, null=True, blank=True)
    starts = models.BooleanField(default=False)  # The host's choice, for the next match only.

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.bot_name
