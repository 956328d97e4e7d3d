"""Game nights, and who is coming."""

from datetime import UTC, date, datetime, timedelta
from math import ceil
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext

from games import clock
from games.clubs.models.bases import MAX_NAME
from games.clubs.models.club import Club, Member

LENGTH = timedelta(hours=3)  # It stays listed for this long, and a calendar shows it so.
MAX_NOTE = 200
REMINDER = timedelta(minutes=30)  # Before it starts.
WEEK = timedelta(weeks=1)


class Night(models.Model):
    """A game night. Its time is local to a zone, so that a weekly one follows daylight saving."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    uid = models.UUIDField(default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    day = models.DateField()  # The first, if it is weekly.
    last_day = models.DateField(null=True, blank=True)  # Set once it is only a record of the past.
    time = models.TimeField()
    zone = models.CharField(max_length=64)
    is_weekly = models.BooleanField(default=False)
    moved_from = models.DateTimeField(null=True, blank=True)  # When the one on `day` was to start.
    revision = models.PositiveIntegerField(default=0)  # Tells a calendar to replace its copy.
    changed_at = models.DateTimeField(default=clock.now_datetime)
    remind_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.club} on {self.day}"

    @property
    def title(self) -> str:
        return self.name or gettext("Game night")

    def start_on(self, day: date) -> datetime:
        return datetime.combine(day, self.time, ZoneInfo(self.zone))

    def moment_on(self, day: date) -> datetime:
        """Return the start in UTC, where arithmetic is exact and no time is ever skipped."""
        return self.start_on(day).astimezone(UTC)

    def next_day(self, now: datetime) -> date | None:
        """Return the day of the occurrence that is under way or comes next."""
        if self.last_day:
            return None
        days = [self.day]
        if self.is_weekly:
            near = self.day + WEEK * max(0, ceil((now.date() - self.day) / WEEK) - 1)
            days = [near, near + WEEK, near + 2 * WEEK]
        return next((day for day in days if self.moment_on(day) + LENGTH > now), None)

    def next_start(self, now: datetime) -> datetime | None:
        """Return the first start that is later than `now`."""
        day = self.next_day(now + LENGTH)
        return self.moment_on(day) if day else None

    def next_reminder(self, now: datetime) -> datetime | None:
        start = self.next_start(now + REMINDER)
        return start - REMINDER if start else None


class Answer(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="answers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="answers")
    day = models.DateField()  # So each week asks afresh.
    is_coming = models.BooleanField()
    is_outdated = models.BooleanField(default=False)  # The night has moved since.

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="one_answer_each")]

    def __str__(self) -> str:
        return f"{self.member} on {self.day}"
