"""Real servers back up and tidy by themselves, on their own schedule."""

from contextlib import ExitStack

import pytest

from tests.faults.services import Postgres, Redis
from tests.support.servers import Server, manage
from tests.support.waiting import until

pytestmark = pytest.mark.faults

SET_UP = """
from datetime import timedelta
from django.utils import timezone
long_ago = timezone.now() - timedelta(days=400)
User.objects.create_user("Mina")
User.objects.create_user("guest-1", is_guest=True, nickname="Gone", date_joined=long_ago)
Room.objects.create(code="ABC234", game_key="boyo", updated_at=long_ago)
"""
COUNT = "print(User.objects.count(), Room.objects.count())"


def succeed(folder, *arguments, **variables):
    run = manage(folder, *arguments, **variables)
    assert run.returncode == 0, run.stderr
    return run.stdout.strip()


def shell(folder, code, **variables):
    return succeed(folder, "shell", "--verbosity=0", "--command", code, **variables)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_two_processes_make_one_backup_and_then_tidy(database, tmp_path):
    (site := tmp_path / "site").mkdir()
    with ExitStack() as running:
        variables = {"REDIS_URL": running.enter_context(Redis()).url}
        if database == "postgresql":
            variables["DATABASE_URL"] = running.enter_context(Postgres(migrated=True)).url
        succeed(site, "migrate", **variables)
        shell(site, SET_UP, **variables)
        with Server(site, **variables) as first, Server(site, **variables) as second:
            until(lambda: list(site.glob("backups/*.zip")), seconds=120, every=1)
            until(lambda: shell(site, COUNT, **variables) == "1 0", seconds=120, every=10)
        assert "WARNING" not in first.output + second.output
        [backup] = site.glob("backups/*")
        succeed(site, "restore", backup, "--replace", **variables)
        assert shell(site, COUNT, **variables) == "2 1"
        assert shell(site, "print(Uptime.objects.count())", **variables) == "1"


def test_without_pg_dump_the_task_says_so_and_the_log_does_once(tmp_path):
    look = """
from config.runtime.backups import daily
from games.background import worker
for _ in range(3):
    daily.queue_if_due()
    for row in worker.due():
        worker.claim(row) and worker.run(row)
print(DBTaskResult.objects.get().traceback)
"""
    with Postgres(migrated=True) as postgres:
        run = manage(tmp_path, "shell", "-c", SET_UP + look, DATABASE_URL=postgres.url, PATH="")
    assert "needs PostgreSQL's pg_dump" in run.stdout
    assert run.stderr.count("pg_dump") == 1
    assert not list(tmp_path.glob("backups/*"))
