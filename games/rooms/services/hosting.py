"""A host's handing the role to someone else."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import Refused
from games.matches.services import log
from games.models import Room, kinds
from games.rooms.services import entry, presence
from games.rooms.services.changes import changing, pass_role


def why_never_host(room: Room, user: User) -> str | None:
    """Why they can't be given the role, whether or not they are at their screen."""
    member = room.members.filter(user=user).first()
    if member is None:
        return _("That person has left the room.")
    if room.kind == kinds.LESSON.key:
        return _("A lesson stays with the person who is taking it.")
    if user.is_bot:
        return _("Only a person can be made the host.")
    if member.on_duty:
        return _("A moderator who has come to watch can’t be made the host.")
    return None


def _may_be_away(room: Room, user: User) -> bool:
    """A slow game's players nearly always are. One with a stand-in would lose the role at once."""
    if not (room.is_slow and room.seats.filter(user=user).exists()):
        return False
    player = entry.player_in(room, user)
    return player is None or player.seat not in log.load(player.match).stand_ins


def make_host(room: Room, host: User, user: User) -> None:
    if room.host_id == user.pk:  # A second press.
        return
    with changing(room, host=host):
        if reason := why_never_host(room, user):
            raise Refused(reason)
        if not (_may_be_away(room, user) or presence.is_present(room.pk, user.pk)):
            words = _("%(name)s is away. Try again when they are back.")
            raise Refused(words % {"name": user.name})
        pass_role(room, user.pk)
