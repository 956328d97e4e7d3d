import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

REST = 2  # Seconds, for each second of computing.

end_turn: ContextVar[Callable[[], object] | None] = ContextVar("end_turn", default=None)
_giving_way = threading.RLock()


def release_slot_and_connection() -> None:
    """Before a long wait, so that others can have this page's turn and pooled connection."""
    if end := end_turn.get():
        end()
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()  # The next query takes another.


@contextmanager
def giving_way() -> Iterator[None]:
    """For work that comes by the hundred, and would crowd the tables out of the interpreter.

    One thread does it at a time, and then rests.
    """
    with _giving_way:
        start = time.thread_time()
        yield
        time.sleep(REST * (time.thread_time() - start))
