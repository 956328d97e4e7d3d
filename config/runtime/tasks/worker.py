"""Runs each task at least once, on threads of the server.

While a task runs, its `run_after` is a lease that its process keeps renewing. If the process is
killed, the lease runs out and the task is due again. One that succeeds is deleted.

Of a queue's tasks that have the same keyword `for_user`, a process runs one at a time.
"""

import logging
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.core.management import CommandError
from django.db import Error, connection, transaction
from django.db.models import Q, QuerySet
from django_tasks import TaskContext, TaskResultStatus
from django_tasks.signals import task_enqueued
from django_tasks_db.models import DBTaskResult, get_date_max

from config.runtime.logs import MASK
from config.runtime.network import process_name
from config.runtime.scheduler import Every, Scheduler
from config.runtime.tasks.queue import GiveUp, Row

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
FIRST_RETRY, SLOWEST_RETRY = timedelta(seconds=15), timedelta(hours=1)
MOST_ATTEMPTS = 80  # About three days' worth.

# These speak of disks, mail servers and programs. Any other error's message may quote what the task
# was working on, such as a live seed or a hidden card, and so goes only to the log.
_FIT_TO_SHOW = (GiveUp, CommandError, OSError)
_LINK = re.compile(r"https?://\S+")  # A mail server may quote a reset link that it dislikes.


class Worker:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._poller = Scheduler("task-poller")
        self._running: dict[Row, threading.Thread] = {}
        task_enqueued.connect(self._hear_of_task)

    def start(self, poll_seconds: float) -> None:
        self._poller.start([Every(poll_seconds, self._poll)])

    def stop(self, patience: float = 5) -> None:
        """Waits some seconds for the running tasks, and leaves the rest to the next process."""
        self._poller.stop()
        deadline = time.monotonic() + patience
        for row, thread in self._running.copy().items():
            thread.join(deadline - time.monotonic())
            if thread.is_alive():
                with suppress(Error):  # Its lease will run out.
                    _held(row).update(status=TaskResultStatus.READY, run_after=self._now())
        connection.close()

    def _hear_of_task(self, **kwargs: Any) -> None:
        transaction.on_commit(self._poller.hurry)

    def _poll(self) -> None:
        running, now = list(self._running), self._now()
        for row in running:
            if row.run_after < now + LEASE * 2 / 3:
                _held(row).update(run_after=now + LEASE)
                row.run_after = now + LEASE
        waiting = self.due().exclude(pk__in=[row.pk for row in running])
        for queue in waiting.values_list("queue_name", flat=True).order_by().distinct():
            busy = [row for row in running if row.queue_name == queue]
            for _thread in range(settings.TASK_THREADS.get(queue, 1) - len(busy)):
                if (first := _next_in_turn(waiting.filter(queue_name=queue), busy)) is None:
                    break
                if self.claim(first):
                    busy.append(first)
                    thread = threading.Thread(target=self._work, args=[first], daemon=True)
                    self._running[first] = thread
                    thread.start()

    def _work(self, row: Row) -> None:
        try:
            self.run(row)
        except Error as error:
            logger.warning("%s will run again, as the database is down: %s", row.task_path, error)
        finally:
            del self._running[row]
            self._poller.hurry()
            connection.close()

    def due(self) -> QuerySet[Row]:
        return DBTaskResult.objects.filter(
            # The library stores its last date for a task that need not wait.
            Q(run_after__lte=self._now()) | Q(run_after=get_date_max()),
            status__in=[TaskResultStatus.READY, TaskResultStatus.RUNNING],
        )

    def claim(self, row: Row) -> bool:
        """False if another process was quicker."""
        unclaimed = self.due().filter(pk=row.pk, worker_ids=row.worker_ids)
        row.worker_ids = [*row.worker_ids, process_name()]
        # It backs off too, in case it is the task that kills its process.
        row.run_after = self._now() + max(LEASE, _back_off(row))
        claimed = unclaimed.update(
            status=TaskResultStatus.RUNNING,
            worker_ids=row.worker_ids,
            started_at=self._now(),
            run_after=row.run_after,
        )
        return bool(claimed)

    def run(self, row: Row) -> None:
        try:
            _call(row)
        except Exception as error:
            self._fail(row, error)
        else:
            DBTaskResult.objects.filter(pk=row.pk).delete()

    def _fail(self, row: Row, error: Exception) -> None:
        is_last = isinstance(error, GiveUp) or len(row.worker_ids) >= MOST_ATTEMPTS
        message = _LINK.sub(MASK, str(error)) if isinstance(error, _FIT_TO_SHOW) else ""
        was_ours = _held(row).update(
            status=TaskResultStatus.FAILED if is_last else TaskResultStatus.READY,
            run_after=self._now() + _back_off(row),
            finished_at=self._now(),
            exception_class_path=f"{type(error).__module__}.{type(error).__qualname__}",
            traceback=message,
        )
        if was_ours:
            logger.warning(
                "%s failed, and %s: %r",
                row.task_path,
                "has been given up" if is_last else "will be tried again",
                error,
                exc_info=None if isinstance(error, (*_FIT_TO_SHOW, Error)) else error,
            )


def _next_in_turn(waiting: QuerySet[Row], busy: list[Row]) -> Row | None:
    """The first that is not for someone who has a task running."""
    served = [person for row in busy if (person := row.args_kwargs["kwargs"].get("for_user"))]
    theirs = waiting.filter(args_kwargs__kwargs__for_user__in=served)
    return waiting.exclude(pk__in=theirs).exclude(pk__in=[row.pk for row in busy]).first()


def _call(row: Row) -> None:
    try:
        result: Any = row.task_result  # The two libraries disagree about its type's parameters.
    except (ImportError, SuspiciousOperation) as error:
        raise GiveUp(f"This version of the site has no such task: {error}") from None
    context = [TaskContext(task_result=result)] if result.task.takes_context else []
    result.task.call(*context, *result.args, **result.kwargs)


def _held(row: Row) -> QuerySet[Row]:
    """The row, unless it has been handed back or claimed again since this process claimed it."""
    running = DBTaskResult.objects.filter(status=TaskResultStatus.RUNNING)
    return running.filter(pk=row.pk, worker_ids=row.worker_ids)


def _back_off(row: Row) -> timedelta:
    doublings = min(len(row.worker_ids) - 1, 10)
    return min(FIRST_RETRY * (1 << doublings), SLOWEST_RETRY)
