"""Runs the tables' queries off the event loop, on threads that keep their connections."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django import db

P = ParamSpec("P")
T = TypeVar("T")

# What a database that is down, locked or full raises.
FAILURES = (db.DatabaseError, db.InterfaceError)


class Lane:
    """One thread and its connection. `database_sync_to_async` would reconnect on every call."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)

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

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)


# Apart, so that loading a long match never holds up another table's move.
write = Lane("table-writer")
read = Lane("table-reader")
