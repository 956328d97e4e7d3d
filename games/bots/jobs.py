"""What the tasks of the "analysis" queue share. Each does one step, in a worker process."""

from concurrent.futures import Future
from typing import Any, TypeVar

import msgspec
from django.db import transaction
from django_tasks.base import Task

from config.runtime.waiting import release_slot_and_connection
from games.models import Review, Trial
from games.signals import review_finished

T = TypeVar("T")

STEP_SECONDS = 120


def wait_for(thinking: Future[T], seconds: float | None = STEP_SECONDS) -> T:
    release_slot_and_connection()
    try:
        return thinking.result(seconds)
    finally:
        thinking.cancel()  # If it has yet to begin.


@transaction.atomic
def save_step(
    job: Review | Trial, result: object, next_step: Task[Any, Any], **kwargs: Any
) -> None:
    """The next step joins the end of the queue, so that a long job holds up no short one."""
    stored = type(job).objects.select_for_update().filter(pk=job.pk).first()
    if stored and stored.results == job.results:  # Or another run of this step was quicker.
        stored.results.append(msgspec.to_builtins(result))
        stored.save(update_fields=["results"])
        if not stored.is_done:
            next_step.enqueue(job.pk, **kwargs)
        elif isinstance(stored, Review):
            review_finished.send(Review, review=stored)
