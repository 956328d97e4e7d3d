"""The backups that the site makes by itself."""

import shutil
import threading
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.models import User
from config import environment
from config.runtime.backups import archives, daily
from games import clock as table_clock
from tests.support.clocks import DAY
from tests.support.commands import output_of


@pytest.fixture
def folder(tmp_path, settings, monkeypatch, mina):
    """With a stand-in for the copy, as SQLite would show another connection no rows of a test."""

    def copy(target):
        target.write_text("The data")
        return "digest"

    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(archives, "_copy_sqlite", copy)
    monkeypatch.setattr(archives, "has_people", lambda: True)
    monkeypatch.setattr(timezone, "now", table_clock.now_datetime)
    return tmp_path / "backups"


@pytest.fixture
def after(folder, clock, run_tasks):
    """Lets days pass, has the scheduler look, and gives the age in days of each daily backup."""

    def look(days):
        clock.advance(days * DAY)
        daily.queue_if_due()
        run_tasks()
        times = (
            datetime.strptime(path.name, daily.NAME).replace(tzinfo=UTC)
            for path in folder.glob("daily-*")
            if archives.is_daily(path)
        )
        return sorted((timezone.now() - made).days for made in times)

    return look


def test_one_is_made_whenever_the_last_is_a_day_old(after):
    assert [after(0), after(0.99), after(0.02)] == [[0], [0], [0, 1]]
    assert not DBTaskResult.objects.exists()


def test_a_week_of_days_and_a_month_of_weeks_are_kept(after):
    for _ in range(35):
        after(1)
    for _ in range(8):
        ages = after(1)
        assert ages[:7] == list(range(7))
        assert len(ages) <= 11
        assert 28 <= ages[-1] < 35
        assert all(ages[index + 1] - age <= 7 for index, age in enumerate(ages[:-1]))


def test_a_site_that_was_off_for_months_keeps_what_it_had(after):
    for _ in range(5):
        after(1)
    assert after(200) == [0, 200, 201, 202, 203, 204]


def test_a_wrong_clock_neither_stops_backups_nor_costs_any(after):
    after(0), after(1)
    assert after(3000) == [0, 3000, 3001]
    assert after(-2999) == [-2999, 0, 1, 2]
    assert after(-9000) == [-11999, -9000, -8999, -8998, 0]


def test_no_other_file_is_removed_or_taken_for_the_days_backup(after, folder):
    after(0)
    [first] = folder.iterdir()
    shutil.copy(first, folder / "daily-20200101-000000.zip")
    shutil.copy(first, folder / f"{first.stem}-keep.zip")
    shutil.copy(first, folder / "before-upgrade-20200101-000000-000000.zip")
    output_of("backup", folder / "daily-20200102-000000.zip")
    (folder / "daily-20200103-000000.zip").write_text("Notes")
    (folder / "daily-20200104-000000.zip").mkdir()
    output_of("backup", folder / "daily-20270122-070000.zip")  # An hour before the next.
    theirs = set(folder.iterdir()) - {first}
    assert after(7) == [0, 7]
    for _ in range(7):
        after(7)
    assert (theirs - set(folder.iterdir()), first.exists()) == (set(), False)


def test_a_disk_that_is_nearly_full_is_left_alone_and_the_task_says_why(after, monkeypatch, caplog):
    for _ in range(9):
        before = after(1)
    free = daily.MARGIN + 2 * archives.database_size() - 1
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))
        assert after(1) == after(0) == [age + 1 for age in before]
    assert "MB free in" in DBTaskResult.objects.get().traceback
    assert len(caplog.records) == 1
    assert after(0.001)[0] == 0
    assert not DBTaskResult.objects.exists()


def test_a_link_to_a_disk_that_is_not_mounted_is_named(after, folder, tmp_path, caplog):
    folder.symlink_to(tmp_path / "unmounted")
    after(1)
    assert "unmounted, which isn't there" in caplog.text.replace("\\", "")


def test_what_a_killed_backup_left_is_cleared(after, folder):
    for place in (folder, folder.parent):
        (place / ".unfinished-backup-x").mkdir(parents=True)
        (place / ".unfinished-backup-x/draft").write_text("Half")
    assert after(0) == [0]
    assert not list(folder.parent.rglob(".unfinished*"))


def test_an_empty_site_and_one_that_opts_out_make_none(after, folder, settings):
    settings.DAILY_BACKUPS = False
    after(0)
    settings.DAILY_BACKUPS = True
    User.objects.all().delete()
    after(0)
    assert not folder.exists()


def test_only_a_plain_no_turns_them_off(monkeypatch):
    def read(value):
        monkeypatch.setenv("DAILY_BACKUPS", value)
        return environment.switch("DAILY_BACKUPS", default=True)

    assert [read(value) for value in ("", "1", "0", "Off")] == [True, True, False, False]
    with pytest.raises(ImproperlyConfigured, match="DAILY_BACKUPS"):
        read("ture")


def test_many_at_once_make_one_whole_backup(transactional_db, mina, settings, tmp_path):
    def back_up():
        daily.back_up.call()
        connection.close()

    settings.DATA_DIR = tmp_path
    threads = [threading.Thread(target=back_up) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    [backup] = (tmp_path / "backups").iterdir()
    assert archives.fingerprint(backup)
