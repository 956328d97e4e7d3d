"""The queue, on real servers that are killed, or that share a database."""

import psycopg
import pytest

from tests.faults.services import Postgres
from tests.faults.two_processes import PATIENCE, two_servers
from tests.support.servers import FAST, Server, manage
from tests.support.tasks import release, runs
from tests.support.waiting import until

pytestmark = pytest.mark.faults


def shell(server, script):
    script = f"from tests.support.tasks import *\n{script}"
    done = manage(server.data_dir, "shell", "-v0", "-c", script, **server.variables)
    assert done.returncode == 0, done.stderr


def count(url, rows):
    with psycopg.connect(url) as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def test_a_task_survives_a_kill_and_a_restore(tmp_path):
    path, backup = tmp_path / "runs", tmp_path / "backup.zip"
    with Server(tmp_path, **FAST) as server:
        shell(server, f"User.objects.create_user('Mina'); hold.enqueue('{path}')")
        until(lambda: runs(path), PATIENCE)
        assert manage(tmp_path, "backup", backup).returncode == 0
        server.kill()
        server.start()
        until(lambda: str(server.process.pid) in runs(path), PATIENCE)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    assert manage(elsewhere, "restore", backup).returncode == 0
    with Server(elsewhere, **FAST) as server:
        until(lambda: str(server.process.pid) in runs(path), PATIENCE)


def test_a_waiting_task_moves_to_postgresql_and_outlasts_its_crash(tmp_path):
    path = tmp_path / "runs"
    assert manage(tmp_path, "migrate").returncode == 0
    shell(Server(tmp_path), f"hold.enqueue('{path}')")
    with Postgres() as postgres:
        assert manage(tmp_path, "move_to_postgres", DATABASE_URL=postgres.url).returncode == 0
        with Server(tmp_path, **FAST, DATABASE_URL=postgres.url) as server:
            until(lambda: runs(path), PATIENCE)
            postgres.kill()
            release(path)
            until(lambda: "hold will run again" in server.output, PATIENCE)
            postgres.start()
            until(lambda: len(runs(path)) == 2, PATIENCE)
            assert "Traceback" not in server.output


def test_two_processes_run_each_task_once_and_take_over_from_each_other(tmp_path):
    with two_servers(tmp_path) as pair:
        url, held = pair.one.variables["DATABASE_URL"], tmp_path / "held"
        shell(pair.one, f"for each in range(100): note.enqueue(f'{tmp_path}/runs-{{each}}')")
        ours = "django_tasks_database_dbtaskresult WHERE starts_with(task_path, 'tests.')"
        until(lambda: count(url, ours) == 0, PATIENCE, every=0.2)
        assert {len(runs(tmp_path / f"runs-{each}")) for each in range(100)} == {1}

        shell(pair.one, f"hold.enqueue('{held}')")
        [first] = until(lambda: runs(held), PATIENCE)
        servers = {str(server.process.pid): server for server in (pair.one, pair.two)}
        servers.pop(first).kill()
        until(lambda: runs(held) == [first, *servers], PATIENCE)
