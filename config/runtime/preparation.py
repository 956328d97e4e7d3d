"""Checks the services, migrates and collects static files before the site serves a request."""

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection

from config.runtime import child_process, disk, health
from config.runtime.locks import Unreachable
from config.runtime.static_files import collect_static_files


def prepare() -> None:
    """Prepare in a child process, so that the server doesn't keep the memory that this takes."""
    child_process.run(_prepare)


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
        raise Unreachable(fault)
    if fault := async_to_sync(health.channel_layer_fault)():
        raise CommandError(f"Redis can't be reached. Check REDIS_URL. ({fault})")
    call_command("migrate", interactive=False, verbosity=0)
    connection.close()
    collect_static_files()
