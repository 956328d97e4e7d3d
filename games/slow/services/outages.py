"""Finds out when the whole site was down, so that no turn is charged for it."""

import time
from datetime import timedelta

from django.db import transaction

from games import clock
from games.engine.table import Table
from games.models import Match
from games.slow import turns
from games.slow.models import Heartbeat, Outage

BEAT_SECONDS = 15
SHORTEST_SECONDS = 60  # A restart takes less, and changes no deadline.


class Pulse:
    """This process's share of the site's heartbeat."""

    def __init__(self) -> None:
        self._wrote_at = 0.0  # By the tables' clock.
        self._ran_at = 0.0  # By the wall clock, which also counts a machine's sleep.

    def beat(self) -> None:
        """Call before judging any deadline, as the site may only just have come back."""
        now, was_running = clock.now(), time.time() - self._ran_at < SHORTEST_SECONDS
        if not was_running or abs(now - self._wrote_at) >= BEAT_SECONDS:
            _write_beat(may_have_been_down=not was_running)
            self._wrote_at = now
        self._ran_at = time.time()


pulse = Pulse()


@transaction.atomic
def _write_beat(*, may_have_been_down: bool) -> None:
    now = clock.now_datetime()
    last, _created = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    if may_have_been_down and now - last.at >= timedelta(seconds=SHORTEST_SECONDS):
        Outage.objects.create(began_at=last.at, ended_at=now)
        Match.objects.slow_in_play().filter(due_at__gt=now).update(due_at=now)
    last.at = now
    last.save()


def time_owed(table: Table) -> float:
    """Seconds of this turn that fell into outages, and that it has yet to be given back."""
    if table.deadline is None or not table.match.in_round:
        return 0
    spans, owed = turns.uncredited_spans(table, clock.now()), 0.0
    recent = Outage.objects.filter(ended_at__gt=clock.as_datetime(spans[0][0]))
    for outage in recent.order_by("began_at"):
        began, ended = outage.began_at.timestamp(), outage.ended_at.timestamp()
        if began < table.deadline + owed:  # Or the turn had already run out.
            owed += sum(max(0, min(end, ended) - max(start, began)) for start, end in spans)
    return owed if owed >= BEAT_SECONDS else 0
