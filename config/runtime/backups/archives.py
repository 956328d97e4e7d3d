"""A backup is a zip of the database, in its own native form, and the key that signs sessions."""

import errno
import hashlib
import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.crypto import salted_hmac

from config.runtime import locks
from config.runtime.backups import postgres_tools, sqlite_files

KEY = "secret_key"
MEMBERS = {"sqlite": "db.sqlite3", "postgresql": "db.pgdump"}
FOLDER = "backups"

_DAILY_NAME = "daily_name"
_UNFINISHED = ".unfinished-backup-"
# zipfile raises any of these, depending on which bytes are wrong.
_DAMAGE = (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error)


class Unreadable(CommandError):
    """The site's own database is damaged, or can't be reached."""

    def __init__(self, cause: Exception) -> None:
        setting = "DATA_DIR" if connection.vendor == "sqlite" else "DATABASE_URL"
        super().__init__(f"The database at {setting} can't be read ({cause}).")


def has_people() -> bool:
    try:
        if connection.vendor == "sqlite":
            return sqlite_files.has_people(_sqlite_path())
        return postgres_tools.has_site() and get_user_model().objects.exists()
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise Unreadable(error) from None


def database_size() -> int:
    if connection.vendor == "sqlite":
        return sum(file.stat().st_size for file in sqlite_files.files_of(_sqlite_path()))
    return postgres_tools.size()


def folder() -> Path:
    """For the backups that the site makes by itself. Each one's name begins with the reason."""
    path: Path = settings.DATA_DIR / FOLDER
    if path.is_symlink() and not path.exists():
        raise CommandError(f"{path} links to {path.readlink()}, which isn't there.")
    path.mkdir(mode=0o700, exist_ok=True)
    return path


@contextmanager
def writing() -> Iterator[None]:
    """One backup at a time, so whatever is unfinished at its start was left by a killed process."""
    with locks.taking_turns("backup"):
        for place in (settings.DATA_DIR, settings.DATA_DIR / FOLDER):
            for leftover in place.glob(f"{_UNFINISHED}*"):
                shutil.rmtree(leftover, ignore_errors=True)
        yield


def write(target: Path, *, replace: bool = False, is_daily: bool = False) -> None:
    """Checked, and whole or not at all. It is one snapshot, so play can go on meanwhile.

    Call it within `writing`. All that it will `replace` is another backup of this site.
    """
    _require_free(target, replace)
    with (
        TemporaryDirectory(prefix=_UNFINISHED, dir=settings.DATA_DIR) as scratch,
        TemporaryDirectory(prefix=_UNFINISHED, dir=target.parent) as beside,
    ):
        copy, draft = Path(scratch) / MEMBERS[connection.vendor], Path(beside) / "draft"
        digest = _copy_sqlite(copy) if connection.vendor == "sqlite" else _copy_postgres(copy)
        draft.touch(mode=0o600)  # It holds live seeds and password hashes.
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as backup:
                backup.write(copy, copy.name)
                backup.writestr(KEY, settings.SECRET_KEY)
                if is_daily:
                    backup.writestr(_DAILY_NAME, target.name)
                backup.comment = salted_hmac(__name__, digest).hexdigest().encode()
            file.flush()
            os.fsync(file.fileno())
        if not fingerprint(draft):
            raise OSError(errno.EIO, "It doesn't read back as it was written")
        _require_free(target, replace)  # Or a file that came meanwhile would be lost.
        draft.replace(target)


def _require_free(target: Path, replace: bool) -> None:
    if target.exists() and not (replace and _member_of(target, KEY) == settings.SECRET_KEY):
        reason = "File exists, and is not a backup with this site's secret key"
        raise FileExistsError(errno.EEXIST, reason if replace else "File exists", target)


def is_backup(path: Path) -> bool:
    return _member_of(path, KEY) is not None


def is_daily(path: Path) -> bool:
    """A daily backup holds its own name, so a host's copy or look-alike is never taken for one."""
    return _member_of(path, _DAILY_NAME) == path.name


def _member_of(path: Path, name: str) -> str | None:
    """Nothing, unless the file is a backup and no more than that."""
    if path.is_file():
        with suppress(*_DAMAGE, KeyError, OSError), ZipFile(path) as backup:
            if set(backup.namelist()) - {KEY, _DAILY_NAME} in ({each} for each in MEMBERS.values()):
                return backup.read(name).decode()
    return None


def fingerprint(path: Path) -> bytes | None:
    """The same for backups of the same data and key, and nothing for one that is damaged."""
    with suppress(*_DAMAGE), ZipFile(path) as backup:
        if backup.testzip() is None:
            return backup.comment
    return None


def restore(source: Path) -> Path:
    """Returns the folder that the old data and key were set aside in."""
    with TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        copy, key = _unpack(source, Path(scratch))
        replace = _replace_sqlite if connection.vendor == "sqlite" else _replace_postgres
        aside = replace(copy)
    (stored := settings.DATA_DIR / KEY).touch(mode=0o600)
    stored.write_bytes(key)
    return aside


def _unpack(source: Path, scratch: Path) -> tuple[Path, bytes]:
    try:
        with ZipFile(source) as backup:
            copy, key = Path(backup.extract(MEMBERS[connection.vendor], scratch)), backup.read(KEY)
        if not key.decode().strip():
            raise ValueError("its secret key is empty")
        if connection.vendor == "sqlite":
            sqlite_files.check(copy)
    except KeyError:
        raise CommandError(
            f"{source} is not a backup of a {connection.display_name} site."
        ) from None
    except (*_DAMAGE, sqlite3.Error) as error:
        raise CommandError(
            f"{source} is damaged, or is not a backup ({error}). Nothing was changed."
        ) from None
    return copy, key


def _sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy_sqlite(target: Path) -> str:
    """Checked now, so that damage isn't first found on the day that the backup is needed."""
    try:
        sqlite_files.copy(_sqlite_path(), target)
        sqlite_files.check(target)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from None
        raise Unreadable(error) from None
    with target.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _copy_postgres(target: Path) -> str:
    try:
        return postgres_tools.dump(target)
    except DatabaseError as error:
        raise Unreadable(error) from None


def _set_key_aside() -> Path:
    """Even with no data to go with it, the key may sign the sessions of another database."""
    stamp = timezone.now().strftime("%Y%m%d-%H%M%S")
    aside = Path(mkdtemp(prefix=f"replaced-{stamp}-", dir=settings.DATA_DIR))
    if (settings.DATA_DIR / KEY).exists():
        shutil.copy(settings.DATA_DIR / KEY, aside)
    return aside


def _replace_sqlite(new: Path) -> Path:
    connection.close()
    sqlite_files.replace(_sqlite_path(), new, aside := _set_key_aside())
    return aside


def _replace_postgres(new: Path) -> Path:
    steps, aside = postgres_tools.steps_to_load(new), _set_key_aside()
    try:
        if postgres_tools.has_site():
            with writing():
                write(aside / "backup.zip")
    except CommandError as error:
        shutil.rmtree(aside)
        raise CommandError(
            f"What would be replaced can't be copied, so nothing was changed. {error}\n"
            "If that database is damaged, restore into a new one."
        ) from None
    try:
        postgres_tools.load(steps)
    except CommandError as error:
        # The copy stays, as a connection that broke at the commit leaves the outcome unknown.
        raise CommandError(f"{error}\nThe old data is also kept in {aside}.") from None
    return aside
