"""A backup is a zip of the database, in its own native form, and the key that signs sessions."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from accounts.models import User

KEY = "secret_key"
MEMBERS = {"sqlite": "db.sqlite3", "postgresql": "db.pgdump"}


def has_people() -> bool:
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def write(target: Path) -> None:
    """Both databases copy from one snapshot, so play can go on meanwhile."""
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder) / MEMBERS[connection.vendor]
        if connection.vendor == "sqlite":
            _copy_sqlite(connection.settings_dict["NAME"], copy)
        else:
            _run_postgres("pg_dump", "--format=custom", f"--file={copy}")
        target.touch(mode=0o600, exist_ok=False)  # It holds live seeds and password hashes.
        with ZipFile(target, "w", ZIP_DEFLATED) as backup:
            backup.write(copy, copy.name)
            backup.writestr(KEY, settings.SECRET_KEY)


def restore(source: Path) -> None:
    member = MEMBERS[connection.vendor]
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        try:
            with ZipFile(source) as backup:
                copy, key = Path(backup.extract(member, folder)), backup.read(KEY)
        except (BadZipFile, KeyError):
            raise CommandError(
                f"{source} is not a backup of a {connection.display_name} site."
            ) from None
        connection.close()
        if connection.vendor == "sqlite":
            _copy_sqlite(copy, connection.settings_dict["NAME"])
        else:
            wipe = ("--clean", "--if-exists", "--no-owner", "--single-transaction")
            _run_postgres("pg_restore", *wipe, str(copy))
    (settings.DATA_DIR / KEY).touch(mode=0o600)
    (settings.DATA_DIR / KEY).write_bytes(key)


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as origin, closing(sqlite3.connect(target)) as copy:
        origin.backup(copy)


def _run_postgres(program: str, *arguments: str) -> None:
    if shutil.which(program) is None:
        raise CommandError(f"This needs PostgreSQL's {program}, which is not on PATH.")
    database = connection.settings_dict
    # In the environment, so that the password isn't in the list of processes.
    login = {
        f"PG{key}": str(database[key])
        for key in ("HOST", "PORT", "USER", "PASSWORD")
        if database[key]
    }
    command = [program, f"--dbname={database['NAME']}", *arguments]
    done = subprocess.run(command, env=os.environ | login, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"{program} failed: {done.stderr.strip()}")
