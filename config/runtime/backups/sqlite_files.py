"""Copies, checks and replaces SQLite files."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.contrib.auth import get_user_model

# A log that stayed behind would be replayed into whichever database next took the name.
_ENDINGS = ("-wal", "-shm", "-journal", "")


def copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as origin, closing(sqlite3.connect(target)) as duplicate:
        origin.backup(duplicate)


def check(path: Path) -> None:
    """Raises `sqlite3.DatabaseError` unless the file is a site's database, and is whole."""
    with closing(sqlite3.connect(path)) as database:
        [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        database.execute(f"SELECT 1 FROM {get_user_model()._meta.db_table} LIMIT 1")


def has_people(path: Path) -> bool:
    """Read-only, as a writer would fold the log into a damaged file and then delete it."""
    if not path.exists():
        return False
    table = get_user_model()._meta.db_table
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        known = database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone()
        return bool(known and database.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone())


def files_of(path: Path) -> list[Path]:
    files = (Path(f"{path.resolve()}{ending}") for ending in _ENDINGS)
    return [file for file in files if file.exists()]


def replace(path: Path, new: Path, aside: Path) -> None:
    """Moves the old files into `aside` without opening them, as they may be damaged."""
    path = path.resolve()
    old = (path if path.exists() else path.parent).stat()
    new.chmod(0o600)
    if new.stat().st_uid != old.st_uid and os.geteuid() == 0:
        os.chown(new, old.st_uid, old.st_gid)  # Run with sudo, for a site that has its own user.
    with new.open("rb+") as file:
        os.fsync(file.fileno())
    for old_file in files_of(path):
        shutil.move(old_file, aside)
    shutil.move(new, path)
