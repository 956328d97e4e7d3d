"""Keeps apart the processes that must not use one site's data at the same time.

Each lock is a file in DATA_DIR. On PostgreSQL it is an advisory lock too, for other machines.
"""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import Any
from zlib import crc32

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import Error, connection

CLOSING_SECONDS = 2  # PostgreSQL lists a connection for a moment after it is closed.

_until_exit = ExitStack()

# By default, a machine that lost its power would keep its locks for two hours.
_SET_UP = """
    SELECT set_config(name, value, false) FROM pg_settings JOIN (VALUES
        ('tcp_keepalives_idle', '10'), ('tcp_keepalives_interval', '5'),
        ('tcp_keepalives_count', '3'), ('idle_session_timeout', '0'),
        ('statement_timeout', '0'), ('lock_timeout', '0')
    ) AS wanted (name, value) USING (name)
"""
# Tools such as psql give names of their own, and so don't count.
_OTHER_CLIENTS = """
    SELECT DISTINCT coalesce(host(client_addr), 'its own machine') FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user
        AND application_name = current_setting('application_name')
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


class Unreachable(CommandError):
    def __init__(self, fault: object) -> None:
        setting = "DATABASE_URL" if connection.vendor == "postgresql" else "DATA_DIR"
        super().__init__(f"The database can't be reached. Check {setting}. ({fault})")


@cache
def hold_while_serving() -> None:
    """Until this process exits, whichever server it is."""
    without_redis = (
        "This site is already running. Processes can share it only if every one has REDIS_URL, "
        "as they would otherwise not share news or limits."
    )
    with ExitStack() as held:
        held.enter_context(using_data())
        held.enter_context(_lock("tables", shared=bool(settings.REDIS_URL), refusal=without_redis))
        _until_exit.push(held.pop_all())


@contextmanager
def using_data() -> Iterator[None]:
    with _lock("serve", shared=True, refusal="The site's data is being replaced. Wait for that."):
        yield


@contextmanager
def replacing_data() -> Iterator[None]:
    running = "The site is running. Stop it first."
    with _lock("serve", shared=False, refusal=running) as session:
        # A process loses its advisory locks when PostgreSQL restarts, but it connects again.
        if session and (clients := _other_clients(session)):
            raise CommandError(f"{running} PostgreSQL has connections from {', '.join(clients)}.")
        yield


@contextmanager
def taking_turns(name: str) -> Iterator[None]:
    """Waits for any other process that is doing the same, on one machine or on many."""
    with _lock(name, shared=False, refusal=None):
        yield


@contextmanager
def _lock(name: str, *, shared: bool, refusal: str | None) -> Iterator[Any]:
    """Waits if there is no refusal. Gives the PostgreSQL session that holds it, if any."""
    path = settings.DATA_DIR / f"{name}.lock"
    is_anothers = path.exists() and not os.access(path, os.W_OK)  # Root's, after a cron job.
    with path.open("r" if is_anothers else "a") as file:
        mode = locks.LOCK_SH if shared else locks.LOCK_EX
        if not locks.lock(file, mode | (locks.LOCK_NB if refusal else 0)) and refusal:
            raise CommandError(refusal)
        if connection.vendor != "postgresql":
            yield None
            return
        function = f"pg_{'try_' if refusal else ''}advisory_lock{'_shared' if shared else ''}"
        with closing(_connect()) as session:
            # Sites in different schemas of one database are strangers.
            [schema] = session.execute("SELECT current_schema()").fetchone()
            key = crc32(f"boyoboink {schema} {name}".encode())
            [is_taken] = session.execute(f"SELECT {function}(%s)", [key]).fetchone()
            if refusal and not is_taken:
                raise CommandError(refusal)
            yield session


def _connect() -> Any:
    """Outside the pool, as a lock lasts as long as its session."""
    driver: Any = connection.Database  # type: ignore[attr-defined]
    try:
        with connection.wrap_database_errors:
            session = driver.connect(**connection.get_connection_params(), autocommit=True)
            session.execute(_SET_UP)
    except Error as error:
        raise Unreachable(error) from None
    return session


def _other_clients(session: Any) -> list[str]:
    deadline = time.monotonic() + CLOSING_SECONDS
    while True:
        clients = [host for [host] in session.execute(_OTHER_CLIENTS)]
        if not clients or time.monotonic() > deadline:
            return clients
        time.sleep(0.1)
