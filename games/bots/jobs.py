"""Runs jobs in the background, a step at a time."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import msgspec
from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from config.runtime.waiting import step_aside
from games.models import Review, Trial

logger = logging.getLogger(__name__)

PRESUMED_DEAD = timedelta(seconds=30)
STEP_SECONDS = 120
RUNNERS = 4

Job = Review | Trial
Step = Callable[[int], Future[Any]]
Plan = Callable[[Any], Step]  # From a job to what submits each of its steps.

# Several at once, so that their steps take turns in the pool and a short job isn't held up.
_runners = ThreadPoolExecutor(RUNNERS, thread_name_prefix="job")
_running: set[tuple[type[Job], int]] = set()


def is_orphaned(job: Job) -> bool:
    """Whether its process has died, or it failed. Whoever looks at it then starts it again."""
    return not job.is_done and timezone.now() - job.touched_at > PRESUMED_DEAD


def resume_orphans(model: type[Job], plan: Plan) -> None:
    """Go on with jobs whose process has died, as many as there are free runners."""
    orphans = model.objects.filter(is_running=True, touched_at__lt=timezone.now() - PRESUMED_DEAD)
    for job in orphans.order_by("pk")[: max(0, RUNNERS - len(_running))]:
        if orphans.filter(pk=job.pk).update(touched_at=timezone.now()):  # Now it is ours.
            launch(job, plan)


def launch(job: Job, plan: Plan) -> None:
    def submit() -> None:
        if (type(job), job.pk) not in _running:
            _running.add((type(job), job.pk))
            _runners.submit(_run, type(job), job.pk, plan)

    transaction.on_commit(submit)


def _run(model: type[Job], pk: int, plan: Plan) -> None:
    try:
        _advance(model, pk, plan)
    except Exception as error:
        logger.warning("%s %s stopped: %r", model.__name__, pk, error)
    finally:
        _running.discard((model, pk))
        connection.close()


def _advance(model: type[Job], pk: int, plan: Plan) -> None:
    row = model.objects.filter(pk=pk)
    if (job := row.first()) is None:
        return
    with _parked_if_it_fails(row):
        step = plan(job)
    # Steps are seeded, so two processes that ran the same job would write the same results.
    while row.update(results=job.results, touched_at=timezone.now(), is_running=not job.is_done):
        if job.is_done:
            break
        step_aside()
        result = step(len(job.results))  # This raises once the process is shutting down.
        with _parked_if_it_fails(row):
            job.results.append(msgspec.to_builtins(result.result(STEP_SECONDS)))


@contextmanager
def _parked_if_it_fails(row: QuerySet[Any]) -> Iterator[None]:
    """A job that fails by its own fault would fail again, so it waits until it is looked at."""
    try:
        yield
    except (BrokenExecutor, CancelledError, Error):
        raise
    except Exception:
        logger.exception("A %s failed.", row.model.__name__)
        row.update(is_running=False)
        raise
