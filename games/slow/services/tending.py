"""Opens each slow match that is due, steps it, stores what happened in one commit, and lets it go.

Any number of processes may tend one match at once. The log lets only one of them store its steps.
"""

import logging
from contextlib import suppress

from django.db import Error, transaction
from django.db.models import QuerySet
from django_tasks import task

from config.runtime.tasks.queue import enqueue_once
from config.runtime.waiting import giving_way
from games import broadcast, clock
from games.engine.table import Table
from games.matches.services import log
from games.models import Match
from games.rooms.services import presence
from games.slow import notices, turns
from games.slow.services import outages, progress
from games.slow.services.stepping import Stepper

logger = logging.getLogger(__name__)

BATCH = 20
DAMAGED_SECONDS = 3600


def due() -> QuerySet[Match]:
    slow = Match.objects.slow_in_play()
    return slow.filter(due_at__lte=clock.now_datetime())


def sweep() -> None:
    outages.pulse.beat()
    if due().exists():
        enqueue_once(tend_due)


@task()
def tend_due() -> None:
    """The latest first, so that a backlog doesn't keep bots from answering a fresh move."""
    while batch := list(due().order_by("-due_at")[:BATCH]):
        for match in batch:
            with giving_way():
                _tend_or_put_off(match)


def _tend_or_put_off(match: Match) -> None:
    try:
        tend(match)
    except Error:
        raise
    except Exception as error:  # It must cost only its own match.
        if not isinstance(error, log.Unreadable):
            logger.exception("Slow match %s can't go on.", match.pk)
        later = clock.as_datetime(clock.now() + DAMAGED_SECONDS)
        Match.objects.filter(pk=match.pk).update(due_at=later)


def tend(match: Match) -> None:
    outages.pulse.beat()
    players = list(match.players.select_related("bot_profile"))
    table = log.catch_up(match.pk, log.empty_table(match, players))
    here = presence.present((match.room_id or 0, p.user_id) for p in players if p.user_id)
    if not (steps := Stepper(players, is_attended=bool(here)).steps(table)):
        _wait(match, table)
        return
    with suppress(log.Conflict):  # Whoever was quicker has also said when it is next due.
        log.store_together([(match.pk, each) for each in steps])
        number = steps[-1].number
        broadcast.send_on_commit("moved", room=match.room_id, number=number)


@transaction.atomic
def _wait(match: Match, table: Table) -> None:
    """Put off a match that has nothing to play, and remind its player if it is time."""
    # An entry updates this row as it commits, so it has either been seen here or comes after.
    Match.objects.select_for_update(no_key=True).get(pk=match.pk)
    if match.moves.filter(number__gt=table.number).exists():
        return
    now, seat = clock.now(), turns.awaited(table)
    if table.deadline is None:
        until = now + progress.PAUSED_SECONDS
    elif seat is None:
        until = now + presence.AWAY_AFTER  # In case those who are watching it play go away.
    elif (until := turns.reminder_time(table)) <= now:
        if (start := turns.start_of_wait(table)).entry.at < until:  # Or they were only just told.
            notices.remind(match.pk, seat, turn=start.number)
        until = table.deadline
    Match.objects.filter(pk=match.pk).update(due_at=clock.as_datetime(max(until, now + 1)))
