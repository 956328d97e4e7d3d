"""Starting a slow match, which can happen by itself once everyone has come."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _
from django_tasks import task

from accounts.models import User
from config.runtime.hooks import Hook
from games import quotas
from games.errors import Refused
from games.models import Match, Room
from games.rooms.services import starting
from games.rooms.services.changes import changing, require_no_match

ALL_INVITED = 0  # As a room's `starts_with`.
MOST_HOSTED = 50

# The ids of those who were invited to a room by name, and have not declined.
INVITED_TO = Hook[Callable[[Room], set[int]]]("invited_to")


def choose(room: Room, host: User, starts_with: int | None) -> None:
    with changing(room, host=host):
        require_no_match(room)
        if not room.is_slow:
            raise Refused(_("Only a slow game can start by itself."))
        if room.starts_with is None and starts_with is not None:
            # It is booked now, as a refusal at the start would keep the others waiting.
            quotas.MATCHES.spend(host)
        room.starts_with = starts_with


def is_ready(room: Room) -> bool:
    if room.starts_with is None or not room.is_slow or room.match_id:
        return False
    seated = list(room.seats.values_list("user", flat=True))
    is_barred = starting.why_not_start(room.game, len(seated), sum(map(bool, seated)))
    if is_barred or room.is_closed or room.is_held:
        return False
    if room.starts_with != ALL_INVITED:
        return len(seated) >= min(room.starts_with, room.game.max_seats)
    invited = {pk for invited_to in INVITED_TO for pk in invited_to(room)}
    return bool(invited) and invited <= set(room.members.values_list("user", flat=True))


def queue_if_ready(room: Room) -> None:
    if is_ready(room):
        start_if_ready.enqueue(room.pk)


def queue_overlooked() -> None:
    """An invitation can also run out, or go with its account, and neither changes its room."""
    for room in Room.objects.filter(starts_with=ALL_INVITED, is_closed=False, match=None):
        queue_if_ready(room)


@task()
def start_if_ready(room_id: int) -> None:
    """A refusal, as from a site that is full, is tried again like any task's failure."""
    with transaction.atomic():
        room = Room.objects.select_for_update(no_key=True).filter(pk=room_id).first()
        if room and room.host and is_ready(room):
            starting.start(room, room.host)


def note_start(room: Room, host: User) -> None:
    """Call while changing the room, whose match has just been dealt."""
    room.starts_with = None  # The choice was for this match only.
    in_play = Match.objects.slow_in_play().filter(room__host=host)
    if room.is_slow and in_play.exclude(room=room).count() >= MOST_HOSTED:
        words = _("You host as many slow games as you can (%(most)d). Finish one first.")
        raise Refused(words % {"most": MOST_HOSTED})
