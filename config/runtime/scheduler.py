"""Calls functions at intervals, on one thread of each process.

Each looks at the rows to see what is due, and so is safe on any number of processes. It should be
quick, and queue a task for anything that isn't.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, connection

from config.runtime.waiting import release_slot_and_connection

logger = logging.getLogger(__name__)


class Every(NamedTuple):
    seconds: float
    function: Callable[[], object]
    first_after: float = 0  # Seconds from the start.


class Scheduler:
    def __init__(self, name: str) -> None:
        self._name = name
        self._thread: threading.Thread | None = None
        self._hurried = threading.Event()

    def start(self, schedule: Iterable[Every]) -> None:
        due = {each: time.monotonic() + each.first_after for each in schedule}
        self._thread = threading.Thread(target=self._run, args=[due], name=self._name, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        thread, self._thread = self._thread, None
        if thread:
            self.hurry()
            thread.join()
            self._hurried.clear()

    def hurry(self) -> None:
        """Call everything now."""
        self._hurried.set()

    def _run(self, due: dict[Every, float]) -> None:
        while True:
            is_hurried = self._hurried.wait(min(due.values()) - time.monotonic())
            self._hurried.clear()
            if self._thread is None:
                connection.close()
                return
            for each, when in due.items():
                if is_hurried or when <= time.monotonic():
                    due[each] = time.monotonic() + each.seconds
                    _call(each.function)
            release_slot_and_connection()


def _call(function: Callable[[], object]) -> None:
    try:
        function()
    except (OperationalError, InterfaceError) as error:
        logger.warning("%r is waiting for the database: %s", function, error)
        connection.close()
    except Exception:
        logger.exception("%r failed.", function)
