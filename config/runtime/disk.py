"""Telling a full disk from any other failure."""

import errno
import sqlite3
import time
from tempfile import TemporaryFile

from django.conf import settings
from django.db import Error, connection

REMEMBERED_SECONDS = 10
NO_SPACE = (errno.ENOSPC, errno.EDQUOT)

_PROBE = bytes(128 * 1024)  # More than any one commit adds.
_POSTGRESQL_DISK_FULL = "53100"
_failed_at = float("-inf")


def is_cause_of(error: BaseException | None) -> bool:
    global _failed_at
    if isinstance(error, OSError):
        return error.errno in NO_SPACE
    if not isinstance(error, Error):
        return False
    said = getattr(error.__cause__, "sqlite_errorcode", getattr(error.__cause__, "sqlstate", None))
    if said in (sqlite3.SQLITE_FULL, _POSTGRESQL_DISK_FULL):
        _failed_at = time.monotonic()
    return is_full()  # SQLite sometimes calls it an I/O error.


def is_full() -> bool:
    """Of the database's disk. PostgreSQL's is known only by what it last said."""
    if time.monotonic() - _failed_at < REMEMBERED_SECONDS:
        return True
    if connection.vendor == "sqlite":
        try:
            with TemporaryFile(dir=settings.DATA_DIR) as probe:
                probe.write(_PROBE)
        except OSError as error:
            return error.errno in NO_SPACE
    return False
