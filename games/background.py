"""Everything that a process does unasked: it polls its tables, runs tasks and keeps a schedule."""

import asyncio
from collections.abc import Sequence

from django.conf import settings

from config.runtime.backups import daily
from config.runtime.hooks import Hook
from config.runtime.models import Uptime
from config.runtime.scheduler import Every, Scheduler
from config.runtime.tasks.worker import Worker
from games import clock
from games.bots import trials
from games.live.hub import hub
from games.live.sweep import Sweep
from games.rooms.services import housekeeping, presence

SCHEDULE = Hook[Sequence[Every]]("schedule")

worker = Worker(clock.now_datetime)
_scheduler = Scheduler("scheduler")


def _schedule() -> list[Every]:
    return [
        Every(settings.TABLE_POLL_SECONDS, Sweep(asyncio.get_running_loop()).run),
        Every(presence.KEPT_FOR, presence.forget_old),
        # So that even the first backup says when the site last ran.
        Every(3600, lambda: Uptime.note(clock.now_datetime()), first_after=30),
        # Tables come back first, and nothing is tidied before a backup has had its turn.
        Every(60, daily.queue_if_due, first_after=45),
        Every(3600, housekeeping.queue_tidying, first_after=90),
        Every(3600, trials.rate_the_unrated, first_after=120),
        *(each for feature in SCHEDULE for each in feature),
    ]


def start() -> None:
    """daphne has no start-up hook, so `serve` and every request call this, on the event loop."""
    if not hub.is_running:
        schedule = _schedule()  # First, as a feature's hooks may fail to load.
        hub.start()
        worker.start(settings.TABLE_POLL_SECONDS)
        _scheduler.start(schedule)


async def stop() -> None:
    await asyncio.to_thread(_scheduler.stop)
    await asyncio.to_thread(worker.stop)
    await hub.stop()
