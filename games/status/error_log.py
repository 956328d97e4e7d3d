"""Keeps the type and place of each error that is logged, and never its message.

A message may quote a hidden card, a seed, a link or a password. Errors are counted in memory, as
they may come on the event loop or from the database, and the scheduler stores them later.
"""

import logging
import os
import threading
from datetime import datetime, timedelta
from traceback import walk_tb

from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.status.models import LoggedError

MOST_KEPT = 20
RECENT, KEPT_FOR = timedelta(days=1), timedelta(days=7)
_OWN_PACKAGES = ("accounts.", "config.", "games.")

Key = tuple[str, str]  # A name and a place.


class Tally(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._guard = threading.RLock()
        self._errors: dict[Key, tuple[int, datetime]] = {}

    def emit(self, record: logging.LogRecord) -> None:
        try:
            if _is_the_sites_fault(record):
                self.add((_name(record)[:200], _place(record)[:300]), 1, clock.now_datetime())
        except Exception:
            self.handleError(record)

    def add(self, key: Key, count: int, at: datetime) -> None:
        with self._guard:
            if key in self._errors or len(self._errors) < MOST_KEPT:
                before, last_at = self._errors.get(key, (0, at))
                self._errors[key] = before + count, max(at, last_at)

    def take(self) -> dict[Key, tuple[int, datetime]]:
        with self._guard:
            taken, self._errors = self._errors, {}
        return taken


tally = Tally()


def _error_in(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _is_the_sites_fault(record: logging.LogRecord) -> bool:
    """Django also logs each forged request, and each 503 that a view gives on purpose."""
    if record.name.startswith("django.security."):
        return False
    return record.name not in ("django.request", "django.server") or bool(_error_in(record))


def _name(record: logging.LogRecord) -> str:
    if (error := _error_in(record)) is None:
        return record.name
    if type(error) is OSError and isinstance(error.errno, int):
        return f"OSError: {os.strerror(error.errno)}"
    return type(error).__name__


def _place(record: logging.LogRecord) -> str:
    """The deepest line of the site's own code, if it was involved."""
    error = _error_in(record)
    frames = walk_tb(error.__traceback__ if error else None)
    lines = [f"{frame.f_globals.get('__name__')}:{number}" for frame, number in frames]
    own = [line for line in lines if line.startswith(_OWN_PACKAGES)]
    return (own or lines or [f"{record.module}:{record.lineno}"])[-1]


def collect() -> None:
    """Store what this process has counted. If the database fails, it waits for the next call."""
    logging.getLogger().addHandler(tally)  # Not at start-up, as each `django.setup` would drop it.
    if errors := tally.take():
        try:
            _store(errors)
        except Exception:
            for key, (count, at) in errors.items():
                tally.add(key, count, at)
            raise


@transaction.atomic
def _store(errors: dict[Key, tuple[int, datetime]]) -> None:
    rows = LoggedError.objects.select_for_update()
    for (name, place), (count, at) in sorted(errors.items()):  # Processes lock in one order.
        row = rows.get_or_create({"last_at": at}, name=name, place=place)[0]
        row.count = count + (row.count if at - row.last_at < RECENT else 0)
        row.last_at = max(at, row.last_at)
        row.save()
    surplus = list(LoggedError.objects.values_list("pk", flat=True)[MOST_KEPT:])
    LoggedError.objects.filter(pk__in=surplus).delete()


def within(span: timedelta) -> QuerySet[LoggedError]:
    return LoggedError.objects.filter(last_at__gt=clock.now_datetime() - span)


def recent_count() -> int:
    return sum(within(RECENT).values_list("count", flat=True))
