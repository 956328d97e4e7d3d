"""The queue: each task runs at least once, and a failure is tried again or given up."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError, transaction
from django.db.backends.utils import CursorWrapper
from django_tasks_db.models import DBTaskResult

from config.runtime.tasks.queue import enqueue_once, failures, is_failing
from config.runtime.tasks.worker import LEASE, MOST_ATTEMPTS, Worker
from games.clock import now_datetime
from tests.support.tasks import buggy, flaky, hold, impossible, note, refused, release, runs
from tests.support.waiting import until

HOUR = 3600
rows = DBTaskResult.objects


@pytest.fixture
def path(tmp_path):
    yield (path := str(tmp_path / "runs"))
    release(path)


@pytest.fixture
def start(site, path):
    """Starts a worker as a process would. `site` has stopped the test server's own."""
    started = []

    def start(poll_seconds=0.01):
        started.append(Worker(now_datetime))
        started[-1].start(poll_seconds)
        return started[-1]

    yield start
    release(path)
    for worker in started:
        worker.stop()


@pytest.fixture
def queries(monkeypatch):
    """Those of every thread. The mock's `side_effect` makes them fail."""
    seen, execute = Mock(), CursorWrapper._execute
    monkeypatch.setattr(
        CursorWrapper, "_execute", lambda self, sql, *args: seen(sql) and execute(self, sql, *args)
    )
    return seen


def test_a_task_is_queued_only_if_its_transaction_commits(start, path):
    start(poll_seconds=HOUR)  # So it runs only because the commit wakes the worker.
    with transaction.atomic():
        note.enqueue(f"{path}-undone")
        transaction.set_rollback(True)
    with transaction.atomic():
        note.enqueue(path)
    until(lambda: not rows.exists())
    assert (len(runs(path)), len(runs(f"{path}-undone"))) == (1, 0)


def test_a_task_can_wait_for_a_time(run_tasks, path, clock):
    note.using(run_after=now_datetime() + timedelta(seconds=60)).enqueue(path)
    for seconds, expected in ((59, 0), (1, 1)):
        clock.advance(seconds)
        run_tasks()
        assert len(runs(path)) == expected


def test_a_failure_is_tried_again_after_longer_and_longer(run_tasks, path, clock):
    flaky.enqueue(path, 3)
    for tries, wait in enumerate((15, 30, 60), start=1):
        run_tasks()
        clock.advance(wait - 1)
        run_tasks()
        assert (len(runs(path)), is_failing(flaky, path, 3)) == (tries, True)
        clock.advance(1)
    run_tasks()
    assert (len(runs(path)), rows.count()) == (4, 0)


def test_a_task_is_tried_at_least_hourly_and_at_last_given_up(run_tasks, path, clock):
    flaky.enqueue(path, 1000)
    for _ in range(MOST_ATTEMPTS + 2):
        run_tasks()
        clock.advance(HOUR)
    assert (len(runs(path)), rows.get().status) == (MOST_ATTEMPTS, "FAILED")


def test_a_task_can_give_up_at_once(run_tasks):
    impossible.enqueue()
    run_tasks()
    assert (rows.get().status, rows.get().traceback) == ("FAILED", "Nobody has that address.")


@pytest.mark.parametrize("gone", ["games.gone.tidy", "tests.support.tasks.gone", "os.getcwd"])
def test_a_task_that_no_longer_exists_is_given_up_and_holds_up_no_other(gone, run_tasks, path):
    rows.filter(pk=note.enqueue(path).id).update(task_path=gone)
    note.enqueue(path)
    run_tasks()
    assert (rows.get().status, len(runs(path))) == ("FAILED", 1)


def test_only_a_bug_is_logged_with_its_traceback(run_tasks, caplog):
    refused.enqueue()
    buggy.enqueue("clue")
    run_tasks()
    assert [bool(record.exc_info) for record in caplog.records] == [False, True]
    assert "KeyError: 'clue'" in caplog.text


def test_a_task_is_queued_once_for_the_same_arguments_until_it_is_given_up(run_tasks):
    for arguments in ([1], [1], [2], [1, 2], ["é"], ["é"], [], []):
        enqueue_once(refused, *arguments)
    assert rows.count() == 5
    enqueue_once(impossible)
    run_tasks()
    enqueue_once(refused, 1)
    enqueue_once(impossible)
    assert rows.count() == 7


def test_of_two_processes_that_see_a_task_one_claims_it(db, path, clock):
    note.enqueue(path)
    one, two = Worker(now_datetime), Worker(now_datetime)
    for _ in range(2):  # When it is new, and when its lease has run out.
        seen = one.due().get(), two.due().get()
        assert (one.claim(seen[0]), two.claim(seen[1])) == (True, False)
        clock.advance(LEASE.seconds)


def test_a_task_whose_process_died_is_taken_back_when_its_lease_ends(run_tasks, path, clock):
    """A task that was running when a backup was made is restored in the same state."""
    note.enqueue(path)
    assert Worker(now_datetime).claim(rows.get())
    for seconds, expected in ((LEASE.seconds - 1, 0), (1, 1)):
        clock.advance(seconds)
        run_tasks()
        assert len(runs(path)) == expected


def test_a_late_failure_does_not_free_a_task_that_another_process_has(db, clock):
    refused.enqueue()
    slow, other = Worker(now_datetime), Worker(now_datetime)
    row = rows.get()
    assert slow.claim(row)
    clock.advance(LEASE.seconds)
    assert other.claim(rows.get())
    slow.run(row)
    assert (rows.get().status, failures().count()) == ("RUNNING", 0)


def test_a_long_task_keeps_its_lease(start, path, clock):
    hold.enqueue(path)
    start()
    until(lambda: runs(path))
    start()
    for _ in range(4):
        clock.advance(LEASE.seconds / 2)
        until(lambda: rows.get().run_after == now_datetime() + LEASE)
    release(path)
    until(lambda: not rows.exists())
    assert len(runs(path)) == 1


def test_a_full_queue_waits_and_holds_up_no_other(start, path, settings):
    settings.TASK_THREADS = {"default": 2, "mail": 1}
    for _ in range(3):
        hold.enqueue(path)
    start()
    until(lambda: len(runs(path)) == 2)
    note.using(queue_name="mail").enqueue(f"{path}-mail")
    until(lambda: runs(f"{path}-mail"))
    assert len(runs(path)) == 2
    release(path)
    until(lambda: len(runs(path)) == 3)


def test_an_idle_worker_reads_once_a_poll_and_writes_nothing(start, run_tasks, queries):
    refused.enqueue()
    impossible.enqueue()
    run_tasks()
    queries.reset_mock()
    worker = start()
    until(lambda: queries.call_count > 3)
    worker.stop()
    [query] = {call.args[0] for call in queries.call_args_list}
    assert query.startswith("SELECT")


def test_a_task_outlasts_an_outage_of_the_database(start, path, clock, queries, caplog):
    hold.enqueue(path)
    start()
    until(lambda: runs(path))
    queries.side_effect = OperationalError("The server has gone.")
    release(path)
    until(lambda: "will run again" in caplog.text and "waiting for the database" in caplog.text)
    queries.side_effect = None
    clock.advance(LEASE.seconds)
    until(lambda: not rows.exists())
    assert len(runs(path)) == 2


def test_stopping_hands_back_a_task_that_takes_too_long(start, path):
    hold.enqueue(path, then_fail=True)  # As a task may, when its process is closing down.
    worker = start()
    until(lambda: runs(path))
    worker.stop(patience=0)
    release(path)
    worker.stop()
    assert (worker.due().count(), failures().count()) == (1, 0)
