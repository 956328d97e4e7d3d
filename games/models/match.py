"""A match and its log. The seeds and moves are the truth; scores are kept for listing."""

from collections.abc import Sequence
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec import Struct, convert

from accounts.models import User
from accounts.names import ANONYMOUS
from games import clock
from games.catalog import GAMES
from games.engine import pace
from games.engine.game import AnyGame
from games.engine.outcome import Outcome, Participation
from games.models.choices import game_choices, participation_choices, timer_choices, unrated_choices


def new_slug() -> str:
    return get_random_string(12)


class Origin(Struct, frozen=True):
    """The position that is being tried again. All count from 0."""

    key: str  # Of its replay.
    round: int
    move: int
    seat: int
    scores: tuple[int, ...]  # How that round ended, if it did.


class MatchQuerySet(models.QuerySet["Match"]):
    def slow_in_play(self) -> Self:
        return self.filter(status=Match.Status.PLAYING, timer__gte=pace.SLOW_FROM)


class Match(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        ABANDONED = "abandoned", _("Abandoned")
        VOID = "void", pgettext_lazy("a match", "Void")

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="matches")
    game_key = models.CharField(_("game"), max_length=20, choices=game_choices)
    options = models.JSONField()
    timer = models.PositiveIntegerField(choices=timer_choices)
    first = models.PositiveSmallIntegerField()
    # For deals that are played at other tables too. It is never shown.
    seed = models.CharField(max_length=128, blank=True, default="", db_default="")
    secret_until = models.DateTimeField(null=True, blank=True)
    # A lesson's deal is set up, so it never counts. It is a chapter of Learn, or else another try
    # at the `Origin` that `retry_of` holds.
    is_lesson = models.BooleanField("lesson", default=False)
    chapter = models.CharField(max_length=20, blank=True, default="", db_default="")
    retry_of = models.JSONField(null=True, blank=True)
    is_public = models.BooleanField("public", default=False)  # As its room was, at the start.
    share_key = models.CharField(max_length=24, blank=True, db_index=True)
    started_rated = models.BooleanField(default=False)  # Never changes, as the fold depends on it.
    unrated_because = models.CharField(max_length=80, blank=True, choices=unrated_choices)
    rounds_played = models.PositiveSmallIntegerField(default=0)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PLAYING)
    started_at = models.DateTimeField(default=clock.now_datetime, db_index=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    # While it is in play, it needs nothing before this unless someone is connected. Live moves
    # don't update it: see rooms/services/due.py.
    due_at = models.DateTimeField(db_default=Now(), editable=False)

    objects = MatchQuerySet.as_manager()

    class Meta:
        # Only those in play, or SQLite would start from it to find one person's finished matches.
        indexes = [
            models.Index(
                fields=["status", "due_at"], condition=Q(status="playing"), name="matches_in_play"
            )
        ]
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        permissions = [("void_match", "Can void a result")]

    def __str__(self) -> str:
        return f"{self.get_game_key_display()} {self.slug}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.slug])

    @property
    def is_rated(self) -> bool:
        return not (self.unrated_because or self.is_void)

    @property
    def is_slow(self) -> bool:
        return pace.is_slow(self.timer)

    @property
    def is_void(self) -> bool:
        return self.status == self.Status.VOID

    def involves(self, user: User) -> bool:
        """Whether they, or a bot of theirs, have a seat."""
        return self.players.filter(Q(user=user) | Q(user__owner=user)).exists()

    def outcome(self, players: Sequence["Player"]) -> Outcome:
        """As it is stored, for a match that is over. `players` are its own, by seat."""
        return Outcome(
            tuple(each.place for each in players if each.place),
            tuple(Participation(each.participation) for each in players),
            self.is_void,
        )

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]

    @property
    def origin(self) -> Origin | None:
        return convert(self.retry_of, Origin) if self.retry_of else None

    @property
    def given_moves(self) -> int:
        """How many of its first moves were set up or scripted, and so were nobody's choice."""
        if self.chapter:
            return len(self.game.lessons[self.chapter].moves)
        return self.origin.move if self.origin else 0

    @property
    def in_play(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def is_secret(self) -> bool:
        """Whether others may yet play its deals. If so, nobody sees more than their seat did."""
        return self.secret_until is not None and clock.now_datetime() < self.secret_until


class Player(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="plays",
        db_index=False,
    )
    # A bot's name. People are named by their account, so that renaming reaches the past.
    label = models.CharField(max_length=40, blank=True)
    bot = models.CharField("bot level", max_length=20, blank=True)
    bot_profile = models.ForeignKey("BotProfile", models.SET_NULL, null=True, blank=True)
    bot_face = models.CharField(max_length=20, blank=True, default="", db_default="")
    # If set, the bot keeps these traits and this tempo, whatever becomes of its profile.
    fixed_character = models.JSONField(null=True, blank=True)
    is_outside_bot = models.BooleanField(default=False, db_default=False)  # Outlasts its account.
    total = models.IntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    participation = models.CharField(
        max_length=10, blank=True, default="", db_default="", choices=participation_choices
    )
    rating_before = models.IntegerField(null=True, blank=True)
    rating_after = models.IntegerField(null=True, blank=True)
    # The same change unrounded, so that it can be taken back.
    mu_change = models.FloatField(null=True, blank=True)
    precision_change = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["seat"]
        indexes = [models.Index(fields=["user", "match"], name="plays_in_order")]
        constraints = [
            models.UniqueConstraint(fields=["match", "seat"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.label or gettext(ANONYMOUS)

    @property
    def was_absent(self) -> bool:
        return self.participation == Participation.ABSENT

    @property
    def walked_out(self) -> bool:
        return self.participation == Participation.WALKED_OUT

    @property
    def rating_change(self) -> str:
        if self.rating_before is None or self.rating_after is None:
            return ""
        return f"{self.rating_after} ({self.rating_after - self.rating_before:+})".replace("-", "−")


class Round(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds")
    index = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=128)  # Secret until the match is over.
    stack = models.JSONField(default=list, blank=True)
    restacks = models.JSONField(null=True, blank=True)
    scores = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["match", "index"], name="dealt_once")]

    def __str__(self) -> str:
        return f"Round {self.index + 1}"


class Move(models.Model):
    """One entry in a match's log: a move of the game, or an act of the table."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    round = models.PositiveSmallIntegerField()
    data = models.JSONField()  # As in a match record: {"seat": 0, "do": "draw"}.
    auto = models.BooleanField(default=False)
    at = models.DateTimeField()
    deadline = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        # The only lock that a table has: of two processes that write entry n, one fails.
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_move_a_number")
        ]

    def __str__(self) -> str:
        return f"Move {self.number}"
