"""A backup is a zip of the database, in its own native form, and the key that signs sessions."""

import shutil
import sqlite3
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts.models import User
from games.management import postgres_tools, sqlite_files

KEY = "secret_key"
MEMBERS = {"sqlite": "db.sqlite3", "postgresql": "db.pgdump"}


class Unreadable(CommandError):
    """The site's own database is damaged, or can't be reached."""

    def __init__(self, cause: Exception) -> None:
        setting = "DATA_DIR" if connection.vendor == "sqlite" else "DATABASE_URL"
        super().__init__(f"The database at {setting} can't be read ({cause}).")


def has_people() -> bool:
    try:
        if connection.vendor == "sqlite":
            return sqlite_files.has_people(_sqlite_path())
        tables = connection.introspection.table_names()
        return User._meta.db_table in tables and User.objects.exists()
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise Unreadable(error) from None


def write(target: Path) -> None:
    """Both databases copy from one snapshot, so play can go on meanwhile."""
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder) / MEMBERS[connection.vendor]
        if connection.vendor == "sqlite":
            _copy_sqlite(copy)
        else:
            postgres_tools.dump(copy)
        target.touch(mode=0o600, exist_ok=False)  # It holds live seeds and password hashes.
        try:
            with ZipFile(target, "w", ZIP_DEFLATED) as backup:
                backup.write(copy, copy.name)
                backup.writestr(KEY, settings.SECRET_KEY)
        except BaseException:
            target.unlink()  # Half a backup would pass for a whole one.
            raise


def restore(source: Path) -> Path | None:
    """Returns the folder that the old files were set aside in, if there were any."""
    aside = None
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy, key = _unpack(source, Path(folder))
        connection.close()
        if connection.vendor == "sqlite":
            aside = _replace_sqlite(copy)
        else:
            postgres_tools.load(copy)
    (settings.DATA_DIR / KEY).touch(mode=0o600)
    (settings.DATA_DIR / KEY).write_bytes(key)
    return aside


def _unpack(source: Path, folder: Path) -> tuple[Path, bytes]:
    try:
        with ZipFile(source) as backup:
            copy, key = Path(backup.extract(MEMBERS[connection.vendor], folder)), backup.read(KEY)
        if not key.decode().strip():
            raise ValueError("its secret key is empty")
        if connection.vendor == "sqlite":
            sqlite_files.check(copy)
    except KeyError:
        raise CommandError(
            f"{source} is not a backup of a {connection.display_name} site."
        ) from None
    # zipfile raises any of these, depending on which bytes are wrong.
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error, sqlite3.Error) as error:
        raise CommandError(
            f"{source} is damaged, or is not a backup ({error}). Nothing was changed."
        ) from None
    return copy, key


def _sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy_sqlite(target: Path) -> None:
    """Checked now, so that damage isn't first found on the day that the backup is needed."""
    try:
        sqlite_files.copy(_sqlite_path(), target)
        sqlite_files.check(target)
    except sqlite3.DatabaseError as error:
        raise Unreadable(error) from None


def _replace_sqlite(new: Path) -> Path | None:
    stamp = timezone.now().strftime("%Y%m%d-%H%M%S")
    aside = Path(mkdtemp(prefix=f"replaced-{stamp}-", dir=settings.DATA_DIR))
    was_empty = not any(file.stat().st_size for file in sqlite_files.files_of(_sqlite_path()))
    if (settings.DATA_DIR / KEY).exists():
        shutil.copy(settings.DATA_DIR / KEY, aside)  # The old sessions are signed with it.
    sqlite_files.replace(_sqlite_path(), new, aside)
    if was_empty:
        shutil.rmtree(aside)
        return None
    return aside
