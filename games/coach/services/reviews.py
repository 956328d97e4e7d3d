"""Making the coach's reviews, and reading the stored ones."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import msgspec
from django.db import transaction
from django_tasks import task
from msgspec import Struct

from config.runtime.tasks import queue
from games.bots import jobs, workers
from games.engine.coach import Assessment, Remark, accuracy
from games.matches.services import records
from games.models import Player, Review


class Findings(Struct, frozen=True):
    faults: list[Remark]
    credits: list[Remark]
    accuracy: int | None

    @classmethod
    def of(cls, results: Sequence[Any]) -> Self:
        rounds = msgspec.convert(results, list[Assessment])
        return cls(
            faults=[fault for each in rounds for fault in each.faults],
            credits=[credit for each in rounds for credit in each.credits],
            accuracy=accuracy(rounds),
        )


@transaction.atomic
def start_review(player: Player) -> None:
    review, is_new = Review.objects.select_for_update().get_or_create(
        player=player, defaults={"steps": player.match.rounds.count()}
    )
    if is_stale := review.is_outdated:
        review.results, review.is_outdated = [], False
        review.save()
    if is_new or is_stale:
        review_next_round.enqueue(review.pk, for_user=player.user_id)


def review_of(player: Player) -> Review | None:
    review = Review.objects.filter(player=player).first()
    if review and not review.is_done:  # Its task may have been given up or deleted.
        queue.enqueue_once(review_next_round, review.pk, for_user=player.user_id)
    return review


def accuracies(player_ids: Iterable[int]) -> dict[int, int]:
    """For those whose review is done and gives one."""
    done = (each for each in Review.objects.filter(player__in=player_ids) if each.is_done)
    found = {each.player_id: Findings.of(each.results).accuracy for each in done}
    return {pk: accuracy for pk, accuracy in found.items() if accuracy is not None}


def is_failing(review: Review) -> bool:
    return not review.is_done and queue.is_failing(review_next_round, review.pk)


@task(queue_name="analysis")
def review_next_round(pk: int, for_user: int | None = None) -> None:
    """With `for_user`, people take turns at the coach, however many reviews each has asked for."""
    review = Review.objects.filter(pk=pk).first()
    if review and not review.is_done:
        about = records.record_to_review(review.player.match), review.player.seat
        thinking = workers.long_jobs.submit(workers.review_round, *about, len(review.results))
        result = jobs.wait_for(thinking)
        jobs.save_step(review, result, review_next_round, for_user=review.player.user_id)
