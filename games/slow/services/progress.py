"""What follows from each entry of a slow match: when it is next due, and who is told."""

from collections.abc import Set
from datetime import datetime

from games import clock
from games.engine.pace import DAY
from games.engine.table import Table
from games.models import Match, Player
from games.slow import notices, turns
from games.slow.models import Progress
from games.slow.services import outages

PAUSED_SECONDS = 365 * DAY  # Resuming is an entry, so nothing needs looking at before it.


def record(match_id: int, table: Table) -> None:
    """Call in the transaction that stores the table's latest entry, which happens only once."""
    seat = turns.awaited(table)
    outside = Player.objects.filter(match=match_id, is_outside_bot=True)
    # They matter only once a stand-in has a seat.
    outside_bots = set(outside.values_list("seat", flat=True)) if table.stand_ins else set()
    Match.objects.filter(pk=match_id).update(due_at=_due_at(table, seat, outside_bots))
    before = Progress.objects.filter(pk=match_id).first() or Progress(pk=match_id)
    after = Progress(
        pk=match_id,
        seat=turns.shown_on_turn(table),
        turn=turns.start_of_wait(table).number,
        deadline=None if table.deadline is None else clock.as_datetime(table.deadline),
        is_paused=table.paused,
        stand_ins=sorted(table.stand_ins),
        misses=list(table.misses),
    )
    if table.over:
        before.delete()
        notices.ended(match_id)
    else:
        after.save()
        notices.moved_on(before, after, is_awaited=seat is not None)


def _due_at(table: Table, seat: int | None, outside_bots: Set[int]) -> datetime:
    now = clock.now()
    if table.paused:
        return clock.as_datetime(now + PAUSED_SECONDS)
    if seat is None or turns.seating_act(table, outside_bots) or outages.time_owed(table):
        return clock.as_datetime(now)
    return clock.as_datetime(turns.reminder_time(table))
