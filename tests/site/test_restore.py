"""Backups of SQLite, when the site or the backup is damaged."""

import errno
import os
import sqlite3
import stat
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.core.management import CommandError
from django.db import connection

from tests.support.commands import output_of
from tests.support.servers import ROOT

PAGE = 4096


@pytest.fixture
def database(tmp_path, settings, monkeypatch):
    """The first release's database, as the one that the commands work on."""
    path = tmp_path / "data/db.sqlite3"
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as new:
        new.execute("PRAGMA synchronous=OFF")
        new.executescript((ROOT / "tests/fixtures/0.1.0/database.sql").read_text())
        new.execute("PRAGMA journal_mode=WAL")
    settings.DATA_DIR = path.parent
    (path.parent / "secret_key").write_text("the old key")
    monkeypatch.setitem(connection.settings_dict, "NAME", path)
    return path


@pytest.fixture
def backup(database, tmp_path):
    output_of("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def rows(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def overwritten(data):
    return b"not a database" * 1000


def cut_short(data):
    return data[: len(data) // 2]


def holed(data):
    middle = len(data) // PAGE // 2 * PAGE
    return data[:middle] + bytes(len(data) // 4) + data[middle + len(data) // 4 :]


def emptied(data):
    return b""


@pytest.mark.parametrize("damage", [overwritten, cut_short, holed, emptied])
def test_a_damaged_site_is_replaced_and_its_files_set_aside(damage, database, backup, settings):
    before = rows(database)
    old = {
        "db.sqlite3": damage(database.read_bytes()),
        "db.sqlite3-wal": b"a log",
        "db.sqlite3-shm": b"an index",
        "secret_key": b"the old key",
    }
    for name, data in old.items():
        (database.parent / name).write_bytes(data)
    output = output_of("restore", backup, "--replace")
    [aside] = database.parent.glob("replaced-*")
    assert str(aside) in output
    assert {file.name: file.read_bytes() for file in aside.iterdir()} == old
    assert list(database.parent.glob("db.*")) == [database]
    assert stat.S_IMODE(database.stat().st_mode) == 0o600
    assert rows(database) == before
    assert (database.parent / "secret_key").read_text() == settings.SECRET_KEY


@pytest.mark.parametrize("damage", [overwritten, cut_short, holed])
def test_a_damaged_site_is_not_backed_up_nor_replaced_unasked(damage, database, backup, tmp_path):
    database.write_bytes(damaged := damage(database.read_bytes()))
    (log := database.with_name("db.sqlite3-wal")).write_bytes(b"a log")
    with pytest.raises(CommandError, match="--replace"):
        output_of("restore", backup)
    assert (database.read_bytes(), log.read_bytes()) == (damaged, b"a log")
    with pytest.raises(CommandError, match="can't be read"):
        output_of("backup", tmp_path / "another.zip")
    assert not (tmp_path / "another.zip").exists()


@pytest.mark.parametrize("part", ["zip", "database"])
@pytest.mark.parametrize("damage", [overwritten, cut_short, holed, emptied])
def test_a_damaged_backup_changes_nothing(part, damage, database, backup):
    before = rows(database)
    if part == "zip":
        backup.write_bytes(damage(backup.read_bytes()))
    else:
        with ZipFile(backup, "w") as file:
            file.writestr("db.sqlite3", damage(database.read_bytes()))
            file.writestr("secret_key", "another key")
    with pytest.raises(CommandError, match="Nothing was changed"):
        output_of("restore", backup, "--replace")
    assert rows(database) == before
    assert (database.parent / "secret_key").read_text() == "the old key"


def test_a_site_with_no_data_still_has_its_key_set_aside(database, backup):
    before = rows(database)
    database.write_bytes(b"")
    for side_file in database.parent.glob("db.sqlite3-*"):
        side_file.unlink()
    output_of("restore", backup)
    [key] = database.parent.glob("replaced-*/secret_key")
    assert key.read_text() == "the old key"
    assert rows(database) == before


def test_a_second_backup_takes_the_place_of_the_first_only_when_whole(
    database, backup, monkeypatch
):
    def no_room(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = backup.read_bytes()
    with closing(sqlite3.connect(database, isolation_level=None)) as site:
        site.execute("UPDATE accounts_user SET first_name = 'Later'")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_room)
        with pytest.raises(CommandError, match="No space"):
            output_of("backup", backup)
    assert backup.read_bytes() == before
    output_of("backup", backup)
    assert b"Later" in ZipFile(backup).read("db.sqlite3")
    assert set(backup.parent.iterdir()) == {backup, database.parent}


@pytest.mark.parametrize("what", ["text", "another site's", "more than a backup", "a folder"])
def test_a_backup_overwrites_nothing_else(what, backup, settings):
    if what == "text":
        backup.write_text("Notes")
    elif what == "another site's":
        settings.SECRET_KEY = "another key"
    elif what == "more than a backup":
        with ZipFile(backup, "a") as file:
            file.writestr("notes.txt", "Mine")
    before = backup.read_bytes()
    with pytest.raises(CommandError, match="File exists, and is not a backup"):
        output_of("backup", backup.parent if what == "a folder" else backup)
    assert backup.read_bytes() == before


def test_a_backup_appears_only_when_whole(backup, tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda file: seen.extend(tmp_path.glob("*.zip")))
    output_of("backup", tmp_path / "another.zip")
    assert seen == [backup]
    assert stat.S_IMODE((tmp_path / "another.zip").stat().st_mode) == 0o600
