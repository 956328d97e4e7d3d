"""What moderators do to rooms, through the same services as hosts. Each writes the log."""

from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.log_wording import LogKind
from accounts.models import User
from accounts.moderation import record, require_authority
from games.engine.acts import Act
from games.engine.moves import Move
from games.errors import Refused
from games.matches.services import log
from games.models import Player, Room
from games.moderation.services import voiding
from games.rooms.services import directing, membership
from games.rooms.services.changes import changing


def _require_no_stake(moderator: User, room: Room) -> None:
    match = room.match
    if match and match.in_play and match.is_rated and match.involves(moderator):
        raise Refused(
            _("You or your bot are playing in this rated match, so leave it to another moderator.")
        )


def require_no_stake_against(moderator: User, user: User) -> None:
    """Refuse to ban a moderator's rival in a rated match, as the ban would make it unrated."""
    theirs = Q(match__players__user=user) | Q(match__players__user__owner=user)
    for room in Room.objects.filter(theirs, is_closed=False):
        try:
            _require_no_stake(moderator, room)
        except Refused as refusal:
            raise PermissionDenied(str(refusal)) from None


def watch(moderator: User, room: Room, reason: str) -> None:
    """Enter even a locked room. The moderator is visible, and sees only what a spectator sees."""
    with changing(room):
        if room.match and room.match.is_secret:
            raise Refused(_("Others may yet play this table’s deals, so nobody can watch it."))
        room.members.get_or_create(user=moderator, defaults={"on_duty": True})
        record(moderator, LogKind.WATCHED, reason, room=room.code)


def send_notice(moderator: User, room: Room, text: str, reason: str) -> None:
    with changing(room):
        room.chat.create(text=text)
        record(moderator, LogKind.SENT_NOTICE, reason, room=room.code, text=text)


def delete_message(moderator: User, room: Room, message_id: int, reason: str) -> None:
    with changing(room):
        for message in room.chat.filter(pk=message_id):
            if message.user:
                require_authority(moderator, message.user)
                author = {"name": message.user.name, "user_id": message.user_id}
                record(moderator, LogKind.DELETED_MESSAGE, reason, room=room.code, **author)
            else:
                record(moderator, LogKind.DELETED_NOTICE, reason, room=room.code)
            message.delete()


def pause_or_resume(moderator: User, room: Room, act: Act, reason: str) -> None:
    """Hold or release the room. A hold outlasts the match, and overrides the host's own pause."""
    with changing(room):
        _require_no_stake(moderator, room)
        room.is_held = act == Act.PAUSE
        if room.match and room.in_play:
            with suppress(Refused):  # It is already so.
                log.append(room.match, Move(act))
        record(
            moderator, LogKind.PAUSED if room.is_held else LogKind.RESUMED, reason, room=room.code
        )


@transaction.atomic
def remove(moderator: User, room: Room, user: User, reason: str) -> None:
    _require_no_stake(moderator, room)
    require_authority(moderator, user)
    membership.remove(room, user, host=None, for_good=True)
    record(moderator, LogKind.REMOVED, reason, person=user.for_log, room=room.code)


@transaction.atomic
def seat_bot(moderator: User, room: Room, player: Player, reason: str) -> None:
    _require_no_stake(moderator, room)
    if player.user:
        require_authority(moderator, player.user)
    directing.direct(room, Move(Act.STAND_IN, player.seat), host=None)
    unseated = {"name": player.name, "user_id": player.user_id}
    record(moderator, LogKind.SEATED_BOT, reason, room=room.code, **unseated)


def unlist(moderator: User, room: Room, reason: str) -> None:
    with changing(room):
        room.is_unlisted = True
        record(moderator, LogKind.UNLISTED, reason, room=room.code)


@transaction.atomic
def close(moderator: User, room: Room, reason: str) -> None:
    _require_no_stake(moderator, room)
    with changing(room):
        if room.match and room.in_play:
            if room.host_id is None:  # The site dealt it, so no player could have ended it.
                voiding.require_no_stake(moderator, room.match)
            with suppress(log.Unreadable):
                directing.direct(room, Move(Act.CLOSE), host=None)
        room.is_closed = room.closed_by_staff = True
        record(moderator, LogKind.CLOSED, reason, room=room.code)
