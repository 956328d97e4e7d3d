"""The backup that the site makes by itself each day, and which of them it keeps."""

import shutil
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.utils import timezone
from django_tasks import task

from config.runtime.backups import archives
from config.runtime.tasks.queue import enqueue_once

NAME = "daily-%Y%m%d-%H%M%S.zip"
DAYS_KEPT, WEEKS_KEPT = 7, 5
MARGIN = 250_000_000  # Bytes that must stay free even while a backup is being written.
SKEW = timedelta(minutes=5)  # Between machines that share the folder.


def queue_if_due() -> None:
    if is_due():
        enqueue_once(back_up)


@task()
def back_up() -> None:
    with archives.writing():
        if not is_due():  # Another process was first.
            return
        _require_room()
        archives.write(archives.folder() / timezone.now().strftime(NAME), is_daily=True)
        _prune()


def is_due() -> bool:
    """An empty site has nothing to lose, and its backups must not push out a lost database's."""
    if not settings.DAILY_BACKUPS or not get_user_model().objects.exists():
        return False
    return all(timezone.now() - made >= timedelta(days=1) for made in made_so_far())


def made_so_far() -> dict[datetime, Path]:
    """Oldest first. One from the future shows that a clock was wrong, and is left alone."""
    found = {}
    for path in sorted((settings.DATA_DIR / archives.FOLDER).glob("daily-*.zip")):
        with suppress(ValueError):
            made = datetime.strptime(path.name, NAME).replace(tzinfo=UTC)
            if made <= timezone.now() + SKEW and archives.is_daily(path):
                found[made] = path
    return found


def _require_room() -> None:
    """For a copy of the database in DATA_DIR, and for a zip of it that is no smaller."""
    places, size = (settings.DATA_DIR, archives.folder()), archives.database_size()
    copies_by_disk = Counter(place.stat().st_dev for place in places)
    for place in places:
        needed = MARGIN + size * copies_by_disk[place.stat().st_dev]
        if (free := shutil.disk_usage(place).free) < needed:
            raise CommandError(
                f"A backup needs {needed // 10**6} MB free in {place}, "
                f"which has {free // 10**6} MB."
            )


def _prune() -> None:
    """By count and not by age, so that a site that was off for months keeps what it had."""
    backups = made_so_far()
    first_by_week: dict[tuple[int, int], datetime] = {}
    for made in backups:
        first_by_week.setdefault(made.isocalendar()[:2], made)
    kept = {*list(backups)[-DAYS_KEPT:], *list(first_by_week.values())[-WEEKS_KEPT:]}
    for made in backups.keys() - kept:
        backups[made].unlink(missing_ok=True)
