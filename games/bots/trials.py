"""A short arena that rates a profile which an admin has added or changed."""

import msgspec
from django.db import transaction
from django_tasks import task

from config.runtime.tasks.queue import enqueue_once
from games.bots import jobs, workers
from games.catalog import GAMES
from games.engine.arena import WinShare
from games.models import BotProfile, Trial

TRIAL_DEALS = 100


@transaction.atomic
def start_trial(profile: BotProfile) -> None:
    """One of the same traits is kept, as it would play the same deals to the same result."""
    locked = BotProfile.objects.select_for_update().filter(pk=profile.pk).first()
    if locked is None or ((trial := trial_of(locked)) and trial.measures(locked)):
        return
    Trial.objects.filter(profile=locked).delete()
    trial = Trial.objects.create(
        profile=locked,
        traits=msgspec.to_builtins(locked.traits),
        against="",
        rounds=locked.game.default_rounds,
        steps=TRIAL_DEALS,
    )
    play_next_deal.enqueue(trial.pk)


def rate_the_unrated() -> None:
    """For profiles from before an upgrade, and trials whose task was lost."""
    offered = BotProfile.objects.filter(is_offered=True, game_key__in=GAMES)
    for profile in offered.select_related("trial"):
        if profile.rating is None:
            start_trial(profile)


def trial_of(profile: BotProfile) -> Trial | None:
    trial = Trial.objects.filter(profile=profile).first()
    if trial and not trial.is_done:
        enqueue_once(play_next_deal, trial.pk)  # Its task may have been given up or deleted.
    return trial


def win_share(trial: Trial) -> WinShare | None:
    return WinShare.of(trial.results) if len(trial.results) > 1 else None


@task(queue_name="analysis")
def play_next_deal(pk: int) -> None:
    trial = Trial.objects.filter(pk=pk).first()
    if trial is None or trial.is_done:
        return
    about = trial.profile.game_key, trial.tried, trial.rounds
    if not trial.against:
        trial.against = jobs.wait_for(workers.long_jobs.submit(workers.nearest_rival, *about))
        Trial.objects.filter(pk=pk).update(against=trial.against)
    dealing = workers.long_jobs.submit(workers.try_deal, *about, trial.against, len(trial.results))
    # With the largest search budget, a deal takes many minutes.
    jobs.save_step(trial, jobs.wait_for(dealing, seconds=None), play_next_deal)
