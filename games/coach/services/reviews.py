"""Making the coach's reviews, and reading the stored ones."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Self

import msgspec
from django.db import transaction
from django_tasks import task
from msgspec import Struct

from config.runtime.tasks import queue
from games.bots import jobs, workers
from games.engine.coach import Assessment, BaseRemark, Remark, accuracy
from games.matches.services import records
from games.models import Player, Review


class ProseRemark(BaseRemark, frozen=True, kw_only=True):
    """A remark as release 0.1.0 stored it."""

    title: str
    better: str
    reason: str

    def better_among(self, names: Sequence[str]) -> str:
        return re.sub(r"seat (\d+)(?=’s)", lambda seat: names[int(seat[1]) - 1], self.better)


class Findings(Struct, frozen=True):
    faults: list[Remark | ProseRemark]
    credits: list[Remark]
    accuracy: int | None

    @classmethod
    def of(cls, results: Sequence[Any]) -> Self:
        """From a review's results. One that was begun before an upgrade holds several sorts."""
        rounds = [msgspec.convert(each, Assessment) for each in results if isinstance(each, dict)]
        older = (stored for each in results if isinstance(each, list) for stored in each)
        return cls(
            faults=[*map(_read_remark, older), *(f for each in rounds for f in each.faults)],
            credits=[credit for each in rounds for credit in each.credits],
            accuracy=None if is_outdated(results) else accuracy(rounds),
        )


def is_outdated(results: Sequence[Any]) -> bool:
    """Earlier releases kept only a list of each round's faults."""
    return any(isinstance(each, list) for each in results)


def _read_remark(stored: dict[str, object]) -> Remark | ProseRemark:
    if "kind" in stored:
        return msgspec.convert(stored, Remark)
    return msgspec.convert(stored, ProseRemark)


@transaction.atomic
def start_review(player: Player) -> None:
    review, is_new = Review.objects.select_for_update().get_or_create(
        player=player, defaults={"steps": player.match.rounds.count()}
    )
    is_stale = review.is_done and is_outdated(review.results)
    if is_stale:
        review.results = []
        review.save()
    if is_new or is_stale:
        review_next_round.enqueue(review.pk)


def review_of(player: Player) -> Review | None:
    review = Review.objects.filter(player=player).first()
    if review and not review.is_done:
        queue.enqueue_once(review_next_round, review.pk)  # It may have been given up or deleted.
    return review


def accuracies(player_ids: Iterable[int]) -> dict[int, int]:
    """For those whose review is done and gives one."""
    done = (each for each in Review.objects.filter(player__in=player_ids) if each.is_done)
    found = {each.player_id: Findings.of(each.results).accuracy for each in done}
    return {pk: accuracy for pk, accuracy in found.items() if accuracy is not None}


def is_failing(review: Review) -> bool:
    return not review.is_done and queue.is_failing(review_next_round, review.pk)


@task(queue_name="analysis")
def review_next_round(pk: int) -> None:
    review = Review.objects.filter(pk=pk).first()
    if review and not review.is_done:
        about = records.record_to_review(review.player.match), review.player.seat
        thinking = workers.long_jobs.submit(workers.review_round, *about, len(review.results))
        jobs.save_step(review, jobs.wait_for(thinking), review_next_round)
