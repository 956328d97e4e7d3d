"""Runs the tables' queries off the event loop, on threads that keep their connections."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django import db

P = ParamSpec("P")
T = TypeVar("T")

# What a database that is down, locked or full raises.
FAILURES = (db.DatabaseError, db.InterfaceError)

HAS_ONE_WRITER = db.connection.vendor == "sqlite"
WRITERS = 1 if HAS_ONE_WRITER else 8


def _leave_connection_pool() -> None:
    """However many pages are being served, a table doesn't wait for their connections."""
    own: Any = db.connections[db.DEFAULT_DB_ALIAS]
    options = own.settings_dict["OPTIONS"].copy()
    options.pop("pool", None)
    own.settings_dict = own.settings_dict | {"OPTIONS": options}


class ThreadPool:
    """Threads with a connection each. `database_sync_to_async` would reconnect on every call."""

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name, initializer=_leave_connection_pool)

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
write = ThreadPool("table-writer", threads=WRITERS)
read = ThreadPool("table-reader", threads=1 if HAS_ONE_WRITER else 2)
# For reports of presence, which would hold up either of those.
report = ThreadPool("presence", threads=1)
# For all that open pages need, so that no table waits behind it.
pages = ThreadPool("pages", threads=1)
