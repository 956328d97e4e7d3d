"""What happens in a room after a match: asking for a rematch, and counting wins so far."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games import quotas
from games.errors import Refused
from games.models import Player, Room
from games.rooms.services import presence
from games.rooms.services.changes import changing, pass_role, require_no_match
from games.rooms.services.snapshot import RoomSnapshot
from games.signals import rematch_asked


class WinCounts(NamedTuple):
    matches: int
    wins: list[int]  # By seat.


def ask_for_rematch(room: Room, user: User, *, wanted: bool) -> None:
    """Store or withdraw the request. It names the match, so it lapses when the next begins."""
    with changing(room):
        require_no_match(room)
        if wanted and not room.seats.filter(user=user).exists():
            raise Refused(_("Sit down first."))
        room.members.filter(user=user).update(wants_rematch_of=room.match if wanted else None)
        rematch_asked.send(Room, room=room, user=user, wanted=wanted)


def take_over(room: Room, user: User) -> None:
    """Make a player who wants to go on the host, if the host has stepped away from the result.

    A host who only looks at the review loses nothing unless the others carry on meanwhile.
    """
    if _may_take_over(room, user):
        quotas.MATCHES.require(user)  # Or the others would be left with a host who can't start.
        with changing(room):
            if _may_take_over(room, user):  # Another player may have been quicker.
                pass_role(room, user.pk)


def keeps_host(room: Room | RoomSnapshot) -> bool:
    """Whether the host stays so when away from a result, as a slow room's nearly always is."""
    return room.is_slow


def _may_take_over(room: Room, user: User) -> bool:
    if room.match is None or room.in_play or room.host_id in (None, user.pk):
        return False
    if keeps_host(room):
        return False
    return room.seats.filter(user=user).exists() and not presence.is_present(room.pk, room.host_id)


def count_wins(room: Room, players: Sequence[Player]) -> WinCounts:
    """Count each player's wins in this room. Shared wins count, and bots are matched by name."""
    winners = Player.objects.filter(match__room=room, match__is_lesson=False, place=1)
    rows = list(winners.values_list("match", "user", "label"))
    wins = Counter[tuple[int | None, str]](
        (user, label) for _match, user, label in rows if user or label
    )
    matches = {match for match, _user, _label in rows}
    return WinCounts(len(matches), [wins[each.user_id, each.label] for each in players])
