"""The rooms that the home page lists."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, Q, QuerySet

from accounts.models import SiteSwitches, User
from games import clock
from games.catalog import GAMES
from games.models import Match, Room, kinds
from games.rooms.services import entry, presence
from games.rooms.services.membership import MAX_OPEN_ROOMS

LISTED_FOR = timedelta(hours=1)


def public_rooms(viewer: User | None, former: Collection[int] = ()) -> list[Room]:
    """The public rooms open to this viewer. `former` holds their browser's earlier user ids."""
    if not SiteSwitches.current().public_rooms:
        return []
    recent = Room.objects.filter(updated_at__gt=clock.now_datetime() - LISTED_FOR)
    listed = recent.filter(is_public=True, is_unlisted=False, is_locked=False)
    listed = listed.exclude(entry.keeping_out([*former, viewer.pk] if viewer else former))
    if viewer:
        listed = listed.exclude(host__in=viewer.ignores.filter(blocks=True).values("other"))
    rooms = list(_listing(listed))
    # A room's first host may be away sending invitations, but a later host must be present.
    here = presence.present((room.pk, room.host_id or 0) for room in rooms if room.handed_over_at)
    return [room for room in rooms if not room.handed_over_at or (room.pk, room.host_id) in here]


def rooms_of(user: User) -> QuerySet[Room]:
    worth_returning = Q(kind=kinds.ONLINE.key) | Q(match__status=Match.Status.PLAYING)
    rooms = Room.objects.exclude(
        kind__in=[k.key for k in kinds.all_kinds() if k.is_entered_by_parent]
    )
    return _listing(rooms.filter(worth_returning, members__user=user))


def _listing(rooms: QuerySet[Room]) -> QuerySet[Room]:
    rooms = rooms.filter(is_closed=False, game_key__in=GAMES).select_related("host", "match")
    return rooms.annotate(seated=Count("seats")).order_by("-updated_at")[:MAX_OPEN_ROOMS]
