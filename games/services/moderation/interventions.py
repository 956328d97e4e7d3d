"""What moderators do to rooms, through the same services as hosts. Each writes the log."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation import record, require_authority
from games.engine.acts import Act
from games.engine.moves import Move
from games.models import Player, Room
from games.services.errors import Refused
from games.services.play import log, matches
from games.services.rooms import entry, membership
from games.services.rooms.changes import changing

_DEEDS = {Act.PAUSE: "Paused", Act.RESUME: "Resumed"}


def _require_no_stake(moderator: User, room: Room) -> None:
    if (player := entry.player_in(room, moderator)) and player.match.is_rated:
        raise Refused(_("You are playing in this rated match, so leave it to another moderator."))


def watch(moderator: User, room: Room, reason: str) -> None:
    """Past any lock, but in plain sight, and with a spectator's view."""
    with changing(room):
        room.members.get_or_create(user=moderator, defaults={"on_duty": True})
        record(moderator, f"Went to watch room {room}", reason)


def send_notice(moderator: User, room: Room, text: str, reason: str) -> None:
    with changing(room):
        room.chat.create(text=text)
        record(moderator, f"Told room {room}: {text}", reason)


def delete_message(moderator: User, room: Room, message_id: int, reason: str) -> None:
    with changing(room):
        for message in room.chat.filter(pk=message_id):
            if message.user:
                require_authority(moderator, message.user)
            record(moderator, f"Deleted a message by {message.author} in room {room}", reason)
            message.delete()


def pause_or_resume(moderator: User, room: Room, act: Act, reason: str) -> None:
    """The hold is on the room, so it outlasts its match and overrides its host's own pause."""
    with changing(room):
        _require_no_stake(moderator, room)
        room.is_held = act == Act.PAUSE
        if room.match and room.in_play:
            with suppress(Refused):  # It is already so.
                log.append(room.match, Move(act))
        record(moderator, f"{_DEEDS[act]} room {room}", reason)


@transaction.atomic
def remove(moderator: User, room: Room, user: User, reason: str) -> None:
    _require_no_stake(moderator, room)
    require_authority(moderator, user)
    membership.remove(room, user, host=None, for_good=True)
    record(moderator, f"Removed {user.described} from room {room}", reason)


@transaction.atomic
def seat_bot(moderator: User, room: Room, player: Player, reason: str) -> None:
    _require_no_stake(moderator, room)
    if player.user:
        require_authority(moderator, player.user)
    matches.direct(room, Move(Act.STAND_IN, player.seat), host=None)
    record(moderator, f"Put a bot in the seat of {player.name} in room {room}", reason)


def unlist(moderator: User, room: Room, reason: str) -> None:
    with changing(room):
        room.is_unlisted = True
        record(moderator, f"Unlisted room {room}", reason)


@transaction.atomic
def close(moderator: User, room: Room, reason: str) -> None:
    _require_no_stake(moderator, room)
    with changing(room):
        if room.in_play:
            matches.direct(room, Move(Act.CLOSE), host=None)
        room.is_closed = room.closed_by_staff = True
        record(moderator, f"Closed room {room}", reason)
