"""Tasks to try the queue with."""

import os
from concurrent.futures import Future
from pathlib import Path
from unittest.mock import patch

from django_tasks import task

from config.runtime.tasks.queue import GiveUp
from games.bots import workers
from tests.support.waiting import until

FAILED_TASKS = "/admin/django_tasks_database/dbtaskresult/"


def thinking_here(instead=None):
    """Long jobs think on this thread, or call `instead`."""

    def submit(work, *args):
        (future := Future()).set_result((instead or work)(*args))
        return future

    return patch.object(workers.long_jobs, "submit", submit)


def runs(path):
    """The id of the process behind each run that `note` or `hold` has begun."""
    return Path(path).read_text().split() if Path(path).exists() else []


def release(path):
    Path(f"{path}.released").touch()


@task
def note(path):
    with Path(path).open("a") as file:
        print(os.getpid(), file=file)


@task
def hold(path, then_fail=False):
    note.call(path)
    until(Path(f"{path}.released").exists, seconds=120)
    if then_fail:
        refused.call()


@task(takes_context=True)
def flaky(context, path, failures):
    note.call(path)
    if context.attempt <= failures:
        refused.call()


@task(queue_name="mail")
def refused(*arguments, saying="Connection refused"):
    raise ConnectionRefusedError(111, saying)


@task
def impossible():
    raise GiveUp("Nobody has that address.")


@task
def buggy(secret):
    raise KeyError(secret)
