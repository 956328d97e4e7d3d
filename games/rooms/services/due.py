"""Finds the matches that need a step although nobody may be connected.

`Match.due_at` is never late, but it may be early, as a move doesn't update it. The sweep then looks
at the last move, and puts the match off until it is really due.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django_tasks import task

from games import clock
from games.engine.acts import Act
from games.engine.moves import Move
from games.errors import Refused
from games.matches.services import log
from games.models import Match, kinds
from games.models import Move as MoveRow

ABANDONED_AFTER = timedelta(days=1)
TIME_TO_RETURN = timedelta(minutes=10)  # After a restart, an outage or a restore.


def after(kind: kinds.RoomKind, last_move: datetime) -> datetime:
    """When a match of this kind is due, if nobody moves meanwhile."""
    if kind.unattended_after is None:
        return last_move + ABANDONED_AFTER
    return last_move + timedelta(seconds=kind.unattended_after)


def sweep(up_since: datetime) -> list[int]:
    """The ids of rooms whose tables should run unattended. Abandoned matches are queued to close.

    `up_since` is when the site was last down, which is no player's fault.
    """
    now, room_ids = clock.now_datetime(), []
    rows = _in_play().filter(due_at__lte=now).values_list("pk", "room", "room__kind", "last_move")
    for pk, room_id, key, last_move in rows:
        kind, last_move = kinds.kind_of(key), last_move or now
        closes_at = max(last_move + ABANDONED_AFTER, up_since + TIME_TO_RETURN)
        due_at = after(kind, max(last_move, up_since)) if kind.must_finish else closes_at
        if closes_at <= now:
            with transaction.atomic():
                if _put_off(pk, now + ABANDONED_AFTER):
                    close_abandoned.enqueue(pk)
        elif due_at <= now:
            room_ids.append(room_id)
        else:
            _put_off(pk, due_at)
    return room_ids


def _in_play() -> QuerySet[Any]:
    latest = MoveRow.objects.filter(match=OuterRef("pk")).order_by("-number").values("at")[:1]
    return Match.objects.filter(status=Match.Status.PLAYING).annotate(last_move=Subquery(latest))


def _put_off(match_id: int, until: datetime) -> bool:
    """False if another process has just done so."""
    still_due = Match.objects.filter(pk=match_id, due_at__lte=clock.now_datetime())
    return bool(still_due.update(due_at=until))


@task
def close_abandoned(match_id: int) -> None:
    cutoff = clock.now_datetime() - ABANDONED_AFTER
    with suppress(Refused), transaction.atomic():  # It has just ended, or it is damaged.
        for match in _in_play().filter(pk=match_id, last_move__lte=cutoff):
            table = log.load(match)
            if table.paused and table.stakes.rated:  # Only staff can have paused it.
                log.append(match, Move(Act.VOID))
            elif table.is_walkover:
                log.append(match, Move(Act.WALKOVER))
                return
            log.append(match, Move(Act.CLOSE))
