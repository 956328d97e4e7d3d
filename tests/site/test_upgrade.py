"""A new release on old data: the backup that comes first, and being stopped on the way."""

import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import psutil
import psycopg
import pytest
from django.core.files import locks

from tests.faults.services import Postgres
from tests.support.servers import ROOT, Server, environment, free_port, manage
from tests.support.waiting import until

pytestmark = pytest.mark.slow

OLD = ROOT / "tests/fixtures/0.1.0"


class OldSite:
    def __init__(self, folder, url=None):
        self.folder, self.url = folder, url
        self.variables = {"DATABASE_URL": url} if url else {}
        with closing(self.connect()) as database:
            if url:
                database.execute((OLD / "postgres.sql").read_text())
            else:
                database.execute("PRAGMA synchronous=OFF")
                database.executescript((OLD / "database.sql").read_text())

    def connect(self):
        if self.url:
            return psycopg.connect(self.url, autocommit=True)
        return sqlite3.connect(self.folder / "db.sqlite3", isolation_level=None)

    def run(self, *arguments):
        return manage(self.folder, *arguments, **self.variables)

    def state(self):
        with closing(self.connect()) as database:
            tables = ("django_migrations", "accounts_user", "games_move")
            return [database.execute(f"SELECT * FROM {t} ORDER BY id").fetchall() for t in tables]

    def backups(self):
        return sorted(self.folder.rglob("backups/*"))


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.faults)])
def old(request, tmp_path):
    with ExitStack() as services:
        is_shared = request.param == "postgresql"
        yield OldSite(tmp_path, services.enter_context(Postgres()).url if is_shared else None)


def test_processes_that_start_together_make_one_backup_that_restores(old):
    before = old.state()
    folders = [old.folder, old.folder / "another machine" if old.url else old.folder]
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda each: manage(each, "migrate", **old.variables), folders))
    assert [run.stderr for run in runs] == ["", ""]
    [backup] = old.backups()
    assert sorted(str(backup) in run.stdout for run in runs) == [False, True]
    assert old.state() != before
    assert old.run("restore", backup, "--replace").returncode == 0
    assert old.state() == before


@pytest.mark.faults
def test_serve_says_where_the_backup_is(old):
    with Server(old.folder, **old.variables) as server:
        [backup] = old.backups()
        assert f"backed up to {backup}\n" in server.output


@pytest.mark.parametrize("command", ["migrate", "serve --port 0"])
def test_nothing_migrates_without_a_backup(command, old):
    before = old.state()
    (old.folder / "backups").write_text("A file in the folder's place")
    run = old.run(*command.split())
    assert (run.returncode, "its backup failed" in run.stderr) == (1, True)
    assert "Traceback" not in run.stderr
    assert old.state() == before


@pytest.mark.faults
def test_an_upgrade_that_keeps_failing_copies_the_same_data_once(old):
    def attempt():
        run = old.run("migrate")
        assert "already exists" in run.stderr
        assert str(old.backups()[-1]) in run.stdout
        return len(old.backups())

    with closing(old.connect()) as database:
        database.execute("CREATE TABLE games_lastrules (id integer)")
        assert [attempt() for _ in range(3)] == [1, 2, 2]  # The first got part of the way.
        database.execute("UPDATE accounts_user SET is_active = false")
    assert attempt() == 3


@pytest.mark.faults
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_stopping_serve_while_it_migrates_ends_everything(stop, old):
    port = free_port()
    command = [sys.executable, "manage.py", "serve", "--port", str(port)]
    options = {"cwd": ROOT, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=environment(old.folder, **old.variables), **options) as run:
        assert "Upgrading" in run.stdout.readline()
        [child] = psutil.Process(run.pid).children()
        try:
            child.suspend()  # So that the signal comes before it is done, on any machine.
            run.send_signal(stop)
            child.resume()
            assert "Traceback" not in run.communicate(timeout=30)[0]
        finally:
            run.kill()
            with suppress(psutil.NoSuchProcess):
                child.kill()
    until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
    socket.create_server(("127.0.0.1", port)).close()
    with (old.folder / "serve.lock").open() as file:
        assert locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
    assert old.run("migrate", "--check").returncode == 1
    assert old.run("migrate").returncode == 0
