from django.db import models

from games.models import Match, Player


class Progress(models.Model):
    """Where a slow match stands, so that lists and notices needn't read its log.

    It is written in the transaction of the log's latest entry, and so always agrees with it.
    """

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="progress")
    seat = models.PositiveSmallIntegerField(null=True)  # The player whose turn it is, if anyone's.
    turn = models.PositiveIntegerField(default=0)  # The entry at which that wait began.
    deadline = models.DateTimeField(null=True)
    is_paused = models.BooleanField(default=False)
    stand_ins = models.JSONField(default=list)
    misses = models.JSONField(default=list)  # A seat, once for each turn that it has missed.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Progress of match {self.pk}"


class Bookmark(models.Model):
    """The last entry and the last line of chat that a player had in front of them."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="bookmark")
    entry = models.PositiveIntegerField(default=0)
    line = models.PositiveBigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Entry {self.entry}"


class Heartbeat(models.Model):
    """One row, which every process keeps renewing."""

    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Running at {self.at}"


class Outage(models.Model):
    """A time when no process ran, or none could reach the database."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Down from {self.began_at} to {self.ended_at}"
