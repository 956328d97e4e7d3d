from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from accounts.dates import spell_out
from config.runtime.backups import archives, daily
from config.runtime.tasks.queue import enqueue_once
from games.findings import Check, Finding, State
from games.status.models import BackupReading

READ_EVERY = timedelta(hours=6)
LONGEST_WAIT = timedelta(hours=2)
OLD = timedelta(days=2)


def latest() -> tuple[datetime, Path] | None:
    return max(daily.made_so_far().items(), default=None)


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


def _reading_of(path: Path) -> BackupReading | None:
    return BackupReading.objects.filter(name=path.name, stamp=_stamp(path)).first()


def queue_reading_if_due() -> None:
    if settings.DAILY_BACKUPS and (last := latest()):
        reading = _reading_of(last[1])
        if reading is None or timezone.now() - reading.at >= READ_EVERY:
            enqueue_once(read_again)


@task()
def read_again() -> None:
    """A backup is checked as it is written, but a disk can spoil it afterwards."""
    if last := latest():
        path, now = last[1], timezone.now()
        found = {"stamp": _stamp(path), "is_whole": bool(archives.fingerprint(path)), "at": now}
        BackupReading.objects.update_or_create(found, name=path.name)
        BackupReading.objects.filter(at__lt=now - OLD).delete()


def _look(request: HttpRequest | None) -> list[Finding]:
    if not settings.DAILY_BACKUPS:
        text = _("Daily backups are turned off by DAILY_BACKUPS=0.")
        return [Finding(State.IDLE, text, _("Make sure that you back the site up in another way."))]
    last, trouble = latest(), _trouble() if daily.is_due() else []
    if last:
        return [*trouble, _describe(*last)]
    first = _("There is no backup yet. The first is made a few minutes after someone has joined.")
    return trouble or [Finding(State.IDLE, first)]


def _trouble() -> list[Finding]:
    """With the backup that is due. The task's row remembers it through a restart."""
    rows = DBTaskResult.objects.filter(task_path=daily.back_up.module_path)
    row = rows.exclude(status=TaskResultStatus.FAILED).order_by("enqueued_at").first()
    if row and row.exception_class_path:
        advice = _("Mend the cause. The site keeps trying, at least once an hour.")
        said = row.traceback or row.exception_class_path  # As the list of failed tasks has it.
        return [Finding(State.BAD, _("The daily backup is failing."), advice, said)]
    if row and timezone.now() - row.enqueued_at > LONGEST_WAIT:
        text = _("The daily backup has been waiting since %(when)s.")
        advice = _("Look in the site’s log for the cause, and restart the site.")
        return [Finding(State.BAD, text % {"when": spell_out(row.enqueued_at)}, advice)]
    return []


def _describe(made_at: datetime, path: Path) -> Finding:
    reading = _reading_of(path)
    values = {"when": spell_out(made_at), "checked": spell_out(reading.at if reading else made_at)}
    if reading and not reading.is_whole:
        text = _("The last backup, of %(when)s, has been damaged since it was made.")
        advice = _("Check the disk. Then delete this file, and the site will make another.")
        return Finding(State.BAD, text % values, advice, str(path))
    text = _("The last backup was made on %(when)s, and passed its check on %(checked)s.") % values
    if timezone.now() - made_at > OLD:
        return Finding(
            State.WARNING, text, _("That is old. If the site was off, one is on its way.")
        )
    return Finding(State.GOOD, text)


CHECK = Check("backups", gettext_lazy("Backups"), _look)
