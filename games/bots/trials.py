"""A short arena for a profile that an admin is tuning."""

import msgspec
from django.db import transaction

from games.bots import jobs, workers
from games.bots.jobs import Step
from games.engine.arena import WinShare
from games.engine.bots import Traits
from games.models import BotProfile, Trial

TRIAL_DEALS = 40


@transaction.atomic
def start_trial(profile: BotProfile) -> None:
    Trial.objects.filter(profile=profile).delete()
    traits = msgspec.to_builtins(profile.traits)
    trial = Trial.objects.create(profile=profile, traits=traits, steps=TRIAL_DEALS)
    jobs.launch(trial, _trial_step)


def trial_of(profile: BotProfile) -> Trial | None:
    trial = Trial.objects.filter(profile=profile).first()
    if trial and jobs.is_orphaned(trial):
        jobs.launch(trial, _trial_step)
    return trial


def win_share(trial: Trial) -> WinShare | None:
    return WinShare.of(trial.results) if len(trial.results) > 1 else None


def _trial_step(trial: Trial) -> Step:
    game_key, traits = trial.profile.game_key, msgspec.convert(trial.traits, Traits)
    return lambda deal: workers.long_jobs.submit(workers.try_deal, game_key, traits, deal)


def resume_orphans() -> None:
    jobs.resume_orphans(Trial, _trial_step)
