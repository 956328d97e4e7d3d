from contextlib import suppress
from datetime import datetime, timedelta

from django.db import Error, models
from django.db.models.functions import Greatest
from django.utils import timezone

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


class Delivery(models.Model):
    """How the latest tries to get something through went, with a row for each way, such as mail.

    Noting never raises, as a task that failed after its message had gone would send it again.
    """

    LATELY = timedelta(days=7)
    DOUBTS_ALLOWED = 2
    _NOTED_EVERY = timedelta(minutes=1)  # Messages come by the hundred.

    service = models.CharField(max_length=20, primary_key=True)
    accepted_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)  # Since the last that was accepted.
    is_failing = models.BooleanField(default=False)
    reason = models.CharField(max_length=300, blank=True)  # Admins read it.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.service

    @classmethod
    def of(cls, service: str) -> "Delivery":
        return cls.objects.filter(service=service).first() or cls(service=service)

    @classmethod
    def note_accepted(cls, service: str) -> None:
        now = timezone.now()
        with suppress(Error):
            known = cls.objects.filter(failures=0, accepted_at__gt=now - cls._NOTED_EVERY)
            if not known.filter(service=service).exists():
                well = {"accepted_at": now, "failures": 0, "is_failing": False, "reason": ""}
                cls.objects.update_or_create(well, service=service)

    @classmethod
    def note_failure(
        cls, service: str, reason: str, *, is_certain: bool, adds_doubt: bool = True
    ) -> None:
        """Unless it `is_certain`, one recipient may be at fault, so it takes several in a row.

        One that `adds_doubt` is among those several. Any other only shows as the latest try.
        """
        with suppress(Error):
            row = cls.objects.get_or_create(service=service)[0]
            is_one_too_many = adds_doubt and row.failures >= cls.DOUBTS_ALLOWED
            cls.objects.filter(service=service).update(
                failed_at=timezone.now(),
                failures=Greatest(models.F("failures") + int(adds_doubt), 1),
                is_failing=is_certain or row.is_failing or is_one_too_many,
                reason=reason.replace("\0", "")[:300],
            )

    @property
    def worked_lately(self) -> bool:
        return self.accepted_at is not None and timezone.now() - self.accepted_at < self.LATELY

    @property
    def failed_lately(self) -> bool:
        """And nothing has been accepted since."""
        is_recent = self.failed_at is not None and timezone.now() - self.failed_at < self.LATELY
        return is_recent and self.failures > 0
