import logging
import os
import shutil
from types import SimpleNamespace

import pytest
from django.utils import timezone

from accounts.models import User
from config.runtime.backups import archives, daily
from games import clock as table_clock
from games.status import error_log, report
from tests.support.cast import PASSWORD
from tests.support.tasks import thinking_here


@pytest.fixture(autouse=True)
def disk(settings, tmp_path, monkeypatch):
    """A data folder of its own, on one clock, with as much `free` as the test says."""
    settings.DATA_DIR, usage = tmp_path, SimpleNamespace(free=10**11)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    monkeypatch.setattr(timezone, "now", table_clock.now_datetime)
    error_log.tally.take()
    yield usage
    logging.getLogger().removeHandler(error_log.tally)


@pytest.fixture
def root(db):
    return User.objects.create_superuser("Root", "root@example.org", PASSWORD)


@pytest.fixture
def desk(root, client_of):
    return client_of(root)


@pytest.fixture
def states(db):
    return lambda: {row.check.key: row.state.name for row in report.rows()}


@pytest.fixture
def back_up(root, monkeypatch, run_tasks):
    """With a stand-in for the copy, as SQLite would show another connection no rows of a test."""

    def copy(target):
        target.write_bytes(os.urandom(600_000))
        return "digest"

    def make():
        daily.queue_if_due()
        with thinking_here(lambda *about: [3, 4]):  # A daily deal's par is a task too.
            run_tasks()
        if path := max(daily.made_so_far().values(), default=None):
            os.utime(path, (table_clock.now(), table_clock.now()))
        return path

    monkeypatch.setattr(archives, "_copy_sqlite", copy)
    return make
