"""A tournament, its entrants, and who sat where in each round."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games import clock
from games.clubs.models import Club
from games.clubs.models.bases import KEY_LENGTH, BaseAnnouncement, Gathering, Participant, new_key
from games.models import Match


class Tournament(Gathering):
    class Status(models.TextChoices):
        OPEN = "open", _("Taking entries")
        PLAYING = "playing", _("Under way")
        OVER = "over", _("Over")

    class Missed(models.TextChoices):
        """Why it didn't begin at its start time."""

        TOO_FEW = "too_few"
        UNAVAILABLE = "unavailable"  # The site was down or full.

    club = models.ForeignKey(
        Club, models.CASCADE, null=True, related_name="tournaments", verbose_name=_("club")
    )
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="organised_tournaments",
        verbose_name=_("organiser"),
    )
    round_count = models.PositiveSmallIntegerField(default=3)  # Without the final.
    has_final = models.BooleanField(default=True)
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.OPEN, db_index=True
    )
    round = models.PositiveSmallIntegerField(default=0)  # The last that was seated, from 1.
    # While that round is being dealt, the entrants' ids for each table that is still to come.
    undealt = models.JSONField(null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)  # Without one, it is started by hand.
    is_reminded = models.BooleanField(default=False, db_default=False)  # Of that time.
    missed = models.CharField(max_length=12, choices=Missed, blank=True, default="", db_default="")
    # Set from when a round's last match ends until its rooms are closed.
    break_ends_at = models.DateTimeField(null=True, blank=True, db_index=True)
    ended_early = models.BooleanField(default=False)
    # Opens the standings on a television, where nobody is signed in.
    screen_key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    version = models.PositiveIntegerField(default=0)  # Counts changes, for pages that poll.

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        permissions = [("moderate_tournament", "Can rename and close tournaments, and void tables")]

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    @property
    def standings_path(self) -> str:
        """Its page, even for someone whose table is playing."""
        return f"{self.get_absolute_url()}?stay"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_scheduled(self) -> bool:
        """Whether it is still to begin by itself."""
        return self.is_open and self.starts_at is not None and not self.missed

    @property
    def is_overdue(self) -> bool:
        has_come = self.starts_at is not None and self.starts_at <= clock.now_datetime()
        return self.is_scheduled and has_come

    @property
    def is_over(self) -> bool:
        return self.status == self.Status.OVER

    @property
    def dealt_round(self) -> int:
        """The last that has all its tables."""
        return self.round - bool(self.undealt)

    @property
    def has_round_left(self) -> bool:
        return self.round < self.round_count + self.has_final

    @property
    def round_numbers(self) -> range:
        """With the final's, if there is one."""
        return range(1, self.round_count + self.has_final + 1)

    @property
    def is_in_final(self) -> bool:
        return self.round > self.round_count

    @property
    def takes_newcomers(self) -> bool:
        return not self.is_over and self.round < self.round_count


class Entrant(Participant):
    class Status(models.TextChoices):
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournament_entries"
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.IN)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entered_once")]

    @property
    def is_in(self) -> bool:
        return self.status == self.Status.IN


class TableQuerySet(models.QuerySet["Table"]):
    def in_play(self) -> "TableQuerySet":
        """Filter to tables in play. A damaged match can't end, so a closed room counts as over."""
        playing = self.filter(match__status=Match.Status.PLAYING)
        return playing.filter(match__room__is_closed=False)


class Table(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.CASCADE, related_name="tournament_table")

    objects = TableQuerySet.as_manager()

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="seated_once")
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"

    @property
    def in_play(self) -> bool:
        room = self.match.room
        return self.match.in_play and room is not None and not room.is_closed

    @property
    def counts(self) -> bool:
        return self.match.status == Match.Status.FINISHED


class Seat(models.Model):
    """An entrant's seat at a table. Bots have none."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()  # In the match.

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.entrant} at {self.table}"


class Announcement(BaseAnnouncement):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="announcements")
