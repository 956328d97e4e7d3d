"""Runs each task at least once, on threads of the server.

While a task runs, its `run_after` is a lease that its process keeps renewing. If the process is
killed, the lease runs out and the task is due again. One that succeeds is deleted.
"""

import logging
import os
import socket
import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from traceback import format_exception
from typing import Any

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import Q, QuerySet
from django_tasks import TaskContext, TaskResultStatus
from django_tasks.signals import task_enqueued
from django_tasks_db.models import DBTaskResult, get_date_max

from config.runtime.scheduler import Every, Scheduler
from config.runtime.tasks.queue import GiveUp

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
FIRST_RETRY, SLOWEST_RETRY = timedelta(seconds=15), timedelta(hours=1)
MOST_ATTEMPTS = 80  # About three days' worth.

Row = DBTaskResult[Any, Any]


class Worker:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._poller = Scheduler("task-poller")
        self._running: dict[Row, threading.Thread] = {}
        task_enqueued.connect(self._hear_of_task)

    def start(self, poll_seconds: float) -> None:
        self._poller.start([Every(poll_seconds, self._poll)])

    def stop(self) -> None:
        """Waits for the tasks that are running."""
        self._poller.stop()
        for thread in list(self._running.values()):
            thread.join()

    def _hear_of_task(self, **kwargs: Any) -> None:
        transaction.on_commit(self._poller.hurry)

    def _poll(self) -> None:
        running, now = list(self._running), self._now()
        if running:
            ours = _rows(status=TaskResultStatus.RUNNING, pk__in=[row.pk for row in running])
            if (expiring := ours.filter(run_after__lt=now + LEASE * 2 / 3)).exists():
                expiring.update(run_after=now + LEASE)
        for queue in set(self.due().values_list("queue_name", flat=True).order_by().distinct()):
            busy = [row.pk for row in running if row.queue_name == queue]
            free = settings.TASK_THREADS.get(queue, 1) - len(busy)
            for row in self.due().filter(queue_name=queue).exclude(pk__in=busy)[:free]:
                if self.claim(row):
                    thread = threading.Thread(target=self._work, args=[row], daemon=True)
                    self._running[row] = thread
                    thread.start()

    def _work(self, row: Row) -> None:
        try:
            self.run(row)
        except Error as error:
            logger.warning("%s will run again, as the database is down: %s", row.task_path, error)
        finally:
            connection.close()
            del self._running[row]
            self._poller.hurry()

    def due(self) -> QuerySet[Row]:
        unfinished = _rows(status__in=[TaskResultStatus.READY, TaskResultStatus.RUNNING])
        # The library stores its last date for a task that need not wait.
        return unfinished.filter(Q(run_after__lte=self._now()) | Q(run_after=get_date_max()))

    def claim(self, row: Row) -> bool:
        """False if another process was quicker."""
        row.worker_ids = [*row.worker_ids, f"{socket.gethostname()}:{os.getpid()}"]
        taken = _rows(pk=row.pk, status=row.status, run_after=row.run_after).update(
            status=TaskResultStatus.RUNNING,
            worker_ids=row.worker_ids,
            started_at=self._now(),
            # It backs off too, in case it is the task that kills its process.
            run_after=self._now() + max(LEASE, _back_off(row)),
        )
        return bool(taken)

    def run(self, row: Row) -> None:
        try:
            result = row.task_result
            context = [TaskContext(task_result=result)] if result.task.takes_context else []
            result.task.call(*context, *result.args, **result.kwargs)
        except Exception as error:
            self._fail(row, error)
        else:
            _rows(pk=row.pk).delete()

    def _fail(self, row: Row, error: Exception) -> None:
        is_last = isinstance(error, GiveUp) or len(row.worker_ids) >= MOST_ATTEMPTS
        outcome = "has been given up" if is_last else "will be tried again"
        logger.warning("%s failed, and %s: %r", row.task_path, outcome, error)
        _rows(pk=row.pk).update(
            status=TaskResultStatus.FAILED if is_last else TaskResultStatus.READY,
            run_after=self._now() + _back_off(row),
            finished_at=self._now(),
            exception_class_path=f"{type(error).__module__}.{type(error).__qualname__}",
            traceback="".join(format_exception(error)),
        )


def _rows(**where: object) -> QuerySet[Row]:
    return DBTaskResult.objects.filter(**where)


def _back_off(row: Row) -> timedelta:
    doublings = min(len(row.worker_ids) - 1, 10)
    return min(FIRST_RETRY * (1 << doublings), SLOWEST_RETRY)
