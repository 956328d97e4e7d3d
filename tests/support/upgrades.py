"""Trying data migrations on a released site."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.servers import manage


@contextmanager
def upgraded(release, changes, data_dir):
    """The release's stored site, with this SQL run on it and then every later migration."""
    stored = Path(__file__).parents[1] / "fixtures" / release / "database.sql"
    with closing(sqlite3.connect(data_dir / "db.sqlite3")) as database:
        database.executescript(stored.read_text())
        database.executescript(changes)
        done = manage(data_dir, "migrate")
        assert done.returncode == 0, done.stderr
        yield database
