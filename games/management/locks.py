"""Keeps commands that replace the data away from servers that are using it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError


@contextmanager
def data_in_use(*, alone: bool) -> Iterator[None]:
    with (settings.DATA_DIR / "serve.lock").open("a") as file:
        if not locks.lock(file, (locks.LOCK_EX if alone else locks.LOCK_SH) | locks.LOCK_NB):
            other = (
                "The site is running. Stop it first." if alone else "Its data is being replaced."
            )
            raise CommandError(other)
        yield
