"""The coach's reviews and admins' trials, which run in the background a step at a time."""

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
from games import workers
from games.engine.arena import Standing
from games.engine.bots import Traits
from games.models import BotProfile, Player, Review, Trial
from games.services.history import records, reviews

logger = logging.getLogger(__name__)

TRIAL_DEALS = 40
PRESUMED_DEAD = timedelta(seconds=30)
STEP_SECONDS = 120
RUNNERS = 4

Job = Review | Trial
Step = Callable[[int], Future[Any]]

# Several at once, so that their steps take turns in the pool and a short job isn't held up.
_runners = ThreadPoolExecutor(RUNNERS, thread_name_prefix="job")
_running: set[tuple[type[Job], int]] = set()


def start_review(player: Player) -> None:
    review, is_new = Review.objects.get_or_create(
        player=player, defaults={"steps": player.match.rounds.count()}
    )
    is_outdated = review.is_done and reviews.is_outdated(review.results)
    if is_outdated:
        review.results, review.is_running, review.touched_at = [], True, timezone.now()
        review.save()
    if is_new or is_outdated:
        _launch(review)


def review_of(player: Player) -> Review | None:
    review = Review.objects.filter(player=player).first()
    if review and _is_orphaned(review):
        _launch(review)
    return review


def _review_step(review: Review) -> Step:
    seat, record = review.player.seat, records.record_to_review(review.player.match)
    return lambda index: workers.long_jobs.submit(workers.review_round, record, seat, index)


@transaction.atomic
def start_trial(profile: BotProfile) -> None:
    Trial.objects.filter(profile=profile).delete()
    traits = msgspec.to_builtins(profile.traits)
    trial = Trial.objects.create(profile=profile, traits=traits, steps=TRIAL_DEALS)
    _launch(trial)


def trial_of(profile: BotProfile) -> Trial | None:
    trial = Trial.objects.filter(profile=profile).first()
    if trial and _is_orphaned(trial):
        _launch(trial)
    return trial


def win_share(trial: Trial) -> Standing | None:
    return Standing.of(trial.results) if len(trial.results) > 1 else None


def _trial_step(trial: Trial) -> Step:
    game_key, traits = trial.profile.game_key, msgspec.convert(trial.traits, Traits)
    return lambda deal: workers.long_jobs.submit(workers.try_deal, game_key, traits, deal)


def _is_orphaned(job: Job) -> bool:
    """Whether its process has died, or it failed. Whoever looks at it then starts it again."""
    return not job.is_done and timezone.now() - job.touched_at > PRESUMED_DEAD


def resume_orphans() -> None:
    """Go on with jobs whose process has died, as many as there are free runners."""
    models: tuple[type[Job], ...] = (Review, Trial)
    for model in models:
        orphans = model.objects.filter(
            is_running=True, touched_at__lt=timezone.now() - PRESUMED_DEAD
        )
        for job in orphans.order_by("pk")[: max(0, RUNNERS - len(_running))]:
            if orphans.filter(pk=job.pk).update(touched_at=timezone.now()):  # Now it is ours.
                _launch(job)


def _launch(job: Job) -> None:
    def submit() -> None:
        if (type(job), job.pk) not in _running:
            _running.add((type(job), job.pk))
            _runners.submit(_run, type(job), job.pk)

    transaction.on_commit(submit)


def _run(model: type[Job], pk: int) -> None:
    try:
        _advance(model, pk)
    except Exception as error:
        logger.warning("%s %s stopped: %r", model.__name__, pk, error)
    finally:
        _running.discard((model, pk))
        connection.close()


def _advance(model: type[Job], pk: int) -> None:
    row = model.objects.filter(pk=pk)
    if (job := row.first()) is None:
        return
    with _parked_if_it_fails(row):
        step = _review_step(job) if isinstance(job, Review) else _trial_step(job)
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
