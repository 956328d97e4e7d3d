"""A short arena for a profile that an admin is tuning."""

import msgspec
from django.db import transaction
from django_tasks import task

from config.runtime.tasks.queue import enqueue_once
from games.bots import jobs, workers
from games.engine.arena import WinShare
from games.engine.bots import Traits
from games.models import BotProfile, Trial

TRIAL_DEALS = 40


@transaction.atomic
def start_trial(profile: BotProfile) -> None:
    Trial.objects.filter(profile=profile).delete()
    traits = msgspec.to_builtins(profile.traits)
    trial = Trial.objects.create(profile=profile, traits=traits, steps=TRIAL_DEALS)
    play_next_deal.enqueue(trial.pk)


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
    if trial and not trial.is_done:
        about = trial.profile.game_key, msgspec.convert(trial.traits, Traits), len(trial.results)
        # With the largest search budget, a deal takes many minutes.
        share = jobs.wait_for(workers.long_jobs.submit(workers.try_deal, *about), seconds=None)
        jobs.save_step(trial, share, play_next_deal)
