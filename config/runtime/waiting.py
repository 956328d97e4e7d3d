from collections.abc import Callable
from contextvars import ContextVar

from django.db import connection

end_turn: ContextVar[Callable[[], object] | None] = ContextVar("end_turn", default=None)


def release_slot_and_connection() -> None:
    """Before a long wait, so that others can have this page's turn and pooled connection."""
    if end := end_turn.get():
        end()
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()  # The next query takes another.
