"""Django's SQLite backend, with a queue for this process's writers.

SQLite has none: a writer that finds it busy sleeps and looks again, and in a crowd can miss every
gap until it fails with "database is locked".
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db.backends.sqlite3 import base

PATIENCE_SECONDS = 20  # Then the writer goes ahead, and SQLite's own lock decides.

_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
_queue, _front = threading.Lock(), threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    skips_queue = False  # So that a move waits for one page's write at most.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._held: list[threading.Lock] = []
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.connection.in_transaction or not sql.startswith(_WRITES):
            return execute(sql, *args)
        locks = (_front,) if self.skips_queue else (_queue, _front)
        self._held += [lock for lock in locks if lock.acquire(timeout=PATIENCE_SECONDS)]
        try:
            return execute(sql, *args)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()

    def _end_turn(self) -> None:
        while self._held:
            self._held.pop().release()

    def commit(self) -> None:
        super().commit()  # If it fails, a rollback follows.
        self._end_turn()

    def rollback(self) -> None:
        super().rollback()  # If it fails, the connection is closed.
        self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()
