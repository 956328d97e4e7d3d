from datetime import datetime, timedelta

from django.db import models

LONG_GAP = timedelta(days=30)


class Uptime(models.Model):
    """One row, which says when the site last ran.

    Being switched off, a restore of an old backup and a jump of the clock all show as a gap.
    """

    seen_at = models.DateTimeField()
    back_at = models.DateTimeField(null=True)  # When the last long gap ended.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Running at {self.seen_at}"

    @classmethod
    def note(cls, now: datetime) -> "Uptime":
        uptime, _created = cls.objects.get_or_create(pk=1, defaults={"seen_at": now})
        if abs(now - uptime.seen_at) > LONG_GAP:
            uptime.back_at = now
        uptime.seen_at = now
        uptime.save()
        return uptime
