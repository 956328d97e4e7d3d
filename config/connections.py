from django.db import connection


def release_connection() -> None:
    """Before a long wait, so that other requests can have it. The next query takes another."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
