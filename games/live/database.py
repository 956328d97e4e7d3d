"""Runs the tables' queries off the event loop, on threads that keep their connections."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from sqlite3 import SQLITE_BUSY
from typing import Any, ParamSpec, TypeVar

from django import db

P = ParamSpec("P")
T = TypeVar("T")

# What a database that is down, locked or full raises.
FAILURES = (db.DatabaseError, db.InterfaceError)

HAS_ONE_WRITER = db.connection.vendor == "sqlite"
WRITERS = 1 if HAS_ONE_WRITER else 8
MS_BETWEEN_TRIES = 1


def _leave_connection_pool() -> None:
    """However many pages are being served, a table doesn't wait for their connections."""
    own: Any = db.connections[db.DEFAULT_DB_ALIAS]
    options = own.settings_dict["OPTIONS"].copy()
    options.pop("pool", None)
    own.settings_dict = own.settings_dict | {"OPTIONS": options}


def _go_before_other_writers() -> None:
    """SQLite's writers sleep up to 0.1 s between tries for its lock. A move keeps trying."""
    _leave_connection_pool()
    if HAS_ONE_WRITER:
        options = db.connection.settings_dict["OPTIONS"]
        options["init_command"] += f"; PRAGMA busy_timeout={MS_BETWEEN_TRIES}"
        db.connection.execute_wrappers.append(partial(_until_unlocked, options["timeout"]))


def _until_unlocked(seconds: float, execute: Callable[..., T], *query: Any) -> T:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return execute(*query)
        except db.OperationalError as error:
            is_locked = getattr(error.__cause__, "sqlite_errorcode", None) == SQLITE_BUSY
            if not is_locked or time.monotonic() > deadline:
                raise


class ThreadPool:
    """Threads with a connection each. `database_sync_to_async` would reconnect on every call."""

    def __init__(
        self, name: str, threads: int, set_up: Callable[[], None] = _leave_connection_pool
    ) -> None:
        self._threads = ThreadPoolExecutor(threads, name, initializer=set_up)

    async def __call__(self, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def attempt() -> T:
            try:
                return query(*args, **kwargs)
            except FAILURES:
                db.connection.close()
                raise

        def run() -> T:
            try:
                return attempt()
            except FAILURES:
                # A kept connection dies with a database restart, so one retry is owed.
                return attempt()

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)


# Apart, so that loading a long match never holds up another table's move.
write = ThreadPool("table-writer", threads=WRITERS, set_up=_go_before_other_writers)
read = ThreadPool("table-reader", threads=1 if HAS_ONE_WRITER else 2)
# For reports of presence, which would hold up either of those.
report = ThreadPool("presence", threads=1)
# For all that open pages need, so that no table waits behind it.
pages = ThreadPool("pages", threads=1)
