"""Django's PostgreSQL backend, with a pool that recovers at once from a restart."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        """The pool's own check sleeps after each dead connection, and three outlast its timeout."""
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.drain()  # Whatever ended this one has ended the others.
                pool.putconn(connection)
                return super().get_new_connection(conn_params)
        return connection
