from django.db import models


class Alarm(models.Model):
    """One spell in which a check was bad. Every process shares it, so that it is told once."""

    check_key = models.CharField(max_length=40, unique=True)
    began_at = models.DateTimeField()
    well_since = models.DateTimeField(null=True)
    is_told = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.check_key


class LoggedError(models.Model):
    """Errors of one type at one place. Every word of it comes from the source code."""

    name = models.CharField(max_length=200)
    place = models.CharField(max_length=300)
    count = models.PositiveIntegerField(default=0)  # Since it last kept away for a day.
    last_at = models.DateTimeField()

    class Meta:
        ordering = ["-last_at", "-pk"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["name", "place"], name="error_listed_once")]

    def __str__(self) -> str:
        return f"{self.name} at {self.place}"


class BackupReading(models.Model):
    """Whether a backup was still whole when it was read again from its disk."""

    name = models.CharField(max_length=100, unique=True)
    stamp = models.CharField(max_length=60)  # It changes if the file does.
    is_whole = models.BooleanField()
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
