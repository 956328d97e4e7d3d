"""Decides who may enter a room, for its door page, its sockets and signing in."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Ignore, Sanction, User
from games.models import Member, Player, Room
from games.rooms.services.sessions import Credential, Passes, RoomKey

MAX_MEMBERS = 60


def player_in(room: Room, user: User) -> Player | None:
    """This person's place in the match that the room is playing."""
    return Player.objects.filter(match=room.match, user=user).first() if room.in_play else None


def is_kept_out(room: Room, user_ids: Collection[int]) -> bool:
    """Whether any of these is barred from the room, or blocked by its host."""
    return Room.objects.filter(keeping_out(user_ids), pk=room.pk).exists()


def keeping_out(user_ids: Collection[int]) -> Q:
    """A filter for rooms that bar any of these users, or whose host blocks one."""
    bars = Room.barred.through.objects.filter(user__in=user_ids)
    blocks = Ignore.objects.filter(other__in=user_ids, blocks=True)
    return Q(pk__in=bars.values("room")) | Q(host__in=blocks.values("user"))


def why_no_entry(room: Room, user: User | None, former: Collection[int] = ()) -> str | None:
    """Why entry is refused. `user` is `None` for a new guest; `former` is the browser's old ids."""
    own = user.with_owner if user else []
    if is_kept_out(room, [*former, *own]) or Sanction.objects.bans().filter(user__in=own).exists():
        return _("You can’t join this room.")
    # A player who stepped out keeps their seat whatever the door says. One shown out doesn't.
    if user and player_in(room, user) and not room.removals.filter(user=user).exists():
        return None
    if (room.is_locked and room.host_id is None) or (room.match and room.match.is_secret):
        return _("This table is only for the players that it was dealt to.")
    if room.is_locked:
        return _("The host has locked this room. Ask them to unlock it.")
    if room.registered_only and (user is None or user.is_guest):
        return _("This room is for registered players.")
    if room.members.count() >= MAX_MEMBERS:
        return _("This room can’t hold any more people.")
    return None


def socket_passes(credential: Credential | RoomKey, wanted: set[tuple[str, str]]) -> Passes:
    """The room's id and the user's, for each room code and key that may open a socket."""
    if isinstance(credential, RoomKey):
        return credential.passes(wanted)
    users = credential.user_ids_of({key for _code, key in wanted})
    members = Member.objects.filter(
        user__in=users.values(),
        room__code__in={code for code, _key in wanted},
        room__is_closed=False,
    )
    unbanned = members.exclude(user__in=Sanction.objects.bans().values("user"))
    rows = unbanned.values_list("room__code", "user_id", "room_id")
    inside = {(code, user_id): (room_id, user_id) for code, user_id, room_id in rows}
    return {
        (code, key): ids for code, key in wanted if (ids := inside.get((code, users.get(key, 0))))
    }
