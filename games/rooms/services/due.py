"""Finds the matches that need a step although nobody may be connected.

`Match.due_at` is never late, but it may be early, as a move doesn't update it. The sweep then looks
at the last move, and puts the match off until it is really due. Slow matches are left to the
feature that offers them.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django_tasks import task

from games import clock
from games.engine.acts import Act
from games.engine.moves import Move
from games.engine.pace import SLOW_FROM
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
        kind, last_move = kinds.kind_of(key), last_move or now  # A damaged log may be empty.
        closes_at = max(last_move + ABANDONED_AFTER, up_since + TIME_TO_RETURN)
        if closes_at <= now:
            _queue_closing(pk)
        elif not kind.must_finish:
            _put_off(closes_at, pk=pk)
        elif (wakes_at := after(kind, max(last_move, up_since))) > now:
            _put_off(wakes_at, pk=pk)
        else:
            room_ids.append(room_id)
    return room_ids


def put_off_rooms(room_ids: Collection[int]) -> None:
    """For those that can't be opened, so that they aren't tried at every sweep."""
    _put_off(clock.now_datetime() + TIME_TO_RETURN, room__in=room_ids)


def _in_play() -> QuerySet[Any]:
    latest = MoveRow.objects.filter(match=OuterRef("pk")).order_by("-number").values("at")[:1]
    live = Match.objects.filter(status=Match.Status.PLAYING, timer__lt=SLOW_FROM)
    return live.annotate(last_move=Subquery(latest))


def _put_off(until: datetime, **which: object) -> bool:
    """False if another process has just done so."""
    still_due = Match.objects.filter(due_at__lte=clock.now_datetime(), **which)
    return bool(still_due.update(due_at=until))


@transaction.atomic
def _queue_closing(match_id: int) -> None:
    if _put_off(clock.now_datetime() + ABANDONED_AFTER, pk=match_id):
        close_abandoned.enqueue(match_id)


@task
def close_abandoned(match_id: int) -> None:
    now = clock.now_datetime()
    match = _in_play().filter(pk=match_id, last_move__lte=now - ABANDONED_AFTER).first()
    if match is None:  # Someone has moved since the sweep, which should look again.
        Match.objects.filter(pk=match_id).update(due_at=now)
        return
    with suppress(Refused), transaction.atomic():  # It has just ended, or it is damaged.
        table = log.load(match)
        if table.paused and table.stakes.rated:  # Only staff can have paused it.
            log.append(match, Move(Act.VOID))
        elif table.is_walkover:
            log.append(match, Move(Act.WALKOVER))
            return
        log.append(match, Move(Act.CLOSE))
