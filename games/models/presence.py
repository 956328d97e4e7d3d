from django.db import models


class Presence(models.Model):
    """Someone was at a place lately. In the database, so that processes agree with Redis down."""

    # Not a foreign key, so that one deleted account can't fail a process's whole report.
    user_id = models.BigIntegerField()
    place = models.CharField(max_length=40)  # A room's id, or a name that a feature gives.
    # The process that holds their socket and keeps renewing the row. Empty once they have left.
    reporter = models.CharField(max_length=300, blank=True, db_index=True)
    seen_at = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["place", "user_id", "reporter"], name="present_once")
        ]

    def __str__(self) -> str:
        return f"User {self.user_id} at {self.place}"
