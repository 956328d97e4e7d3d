"""The site at a glance."""

from datetime import timedelta

from django.db.models import OuterRef, Q, Subquery
from django.utils.timezone import localtime

from accounts.models import User
from games import capacity, clock
from games.engine.acts import Act
from games.engine.pace import SLOW_FROM
from games.models import Match, Member, Move, Room
from games.moderation.services import reports
from games.rooms.services import presence

OVERDUE = timedelta(seconds=15)
QUIET = timedelta(minutes=10)
LISTED = 10


def overview(moderator: User) -> dict[str, object]:
    now = clock.now_datetime()
    # As subqueries, which each have an index. Joined, they would read every room.
    playing = Match.objects.filter(status=Match.Status.PLAYING).values("room")
    recent = Room.objects.filter(updated_at__gt=now - timedelta(days=1)).values("pk")
    members = Member.objects.filter(room__in=playing.union(recent))
    online = presence.present(members.values_list("room_id", "user_id"))

    last = Move.objects.filter(match=OuterRef("match")).order_by("-number")
    live = Room.objects.filter(
        pk__in={room for room, _ in online}, match__status=Match.Status.PLAYING
    )
    timed = live.annotate(
        moved_at=Subquery(last.values("at")[:1]),
        deadline=Subquery(last.values("deadline")[:1]),
        last_move=Subquery(last.values("data")[:1]),
    )
    is_quiet = Q(moved_at__lt=now - QUIET, timer__lt=SLOW_FROM)
    late = timed.filter(Q(deadline__lt=now - OVERDUE) | is_quiet)
    return {
        **_load(capacity.loads()),
        "live_count": live.count(),
        "live": live.select_related("host")[:LISTED],
        "online": len({user for _, user in online}),
        "today": Match.objects.filter(
            started_at__gte=localtime(now).replace(hour=0, minute=0, second=0)
        ).count(),
        "report_count": reports.queue(moderator).count(),
        "reports": reports.queue(moderator)[:LISTED],
        "stuck": [room for room in late if room.last_move["do"] != Act.PAUSE],
    }


def _load(loads: list[capacity.Load]) -> dict[str, object]:
    return {
        "processes": loads,
        "is_full": capacity.is_full(),
        "tables": sum(load.tables for load in loads),
        "sockets": sum(load.sockets for load in loads),
        "moves_per_second": sum(load.moves_per_second for load in loads),
        "lag_ms": max((load.lag_ms for load in loads), default=0),
    }
