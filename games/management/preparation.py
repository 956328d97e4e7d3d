"""What must be true before the site serves its first request."""

import multiprocessing
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import Error, connection

from config import disk
from config.static_files import collect_static_files
from games.services import health

_ADVISORY_LOCK = 0xB0_10


def prepare() -> None:
    """In a process of its own where that is cheap, or the server would keep the memory it took."""
    if sys.platform != "linux":
        return _prepare()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        return child.submit(_prepare).result()


def _prepare() -> None:
    try:
        _bring_up_to_date()
    except (OSError, Error) as error:
        if disk.is_cause_of(error):
            raise CommandError(_disk_full()) from None
        raise


def _disk_full() -> str:
    return (
        f"The disk is full. Make room for {settings.DATA_DIR} and its database, then start again."
    )


def _bring_up_to_date() -> None:
    if disk.is_full():
        raise CommandError(_disk_full())
    if fault := health.database_fault():
        setting = "DATABASE_URL" if connection.vendor == "postgresql" else "DATA_DIR"
        raise CommandError(f"The database can't be reached. Check {setting}. ({fault})")
    if fault := async_to_sync(health.channel_layer_fault)():
        raise CommandError(f"Redis can't be reached. Check REDIS_URL. ({fault})")
    migrate()
    connection.close()
    collect_static_files()


def migrate() -> None:
    with _one_process_at_a_time():
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """Several processes may start together, on one machine or on many."""
    with (settings.DATA_DIR / "start.lock").open("w") as file, connection.cursor() as cursor:
        locks.lock(file, locks.LOCK_EX)
        shared = connection.vendor == "postgresql"
        if shared:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            if shared:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
