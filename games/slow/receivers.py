"""What slow games do when a table moves or a lobby changes."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from games.engine.table import Table
from games.models import Player, Room
from games.signals import (
    host_changed,
    invitation_answered,
    match_started,
    player_unseated,
    slow_table_moved,
)
from games.slow import notices
from games.slow.services import progress, starts


@receiver(slow_table_moved)
def record_progress(match_id: int, table: Table, **kwargs: Any) -> None:
    progress.record(match_id, table)


@receiver(player_unseated)
def tell_unseated(player: Player, **kwargs: Any) -> None:
    notices.unseated(player)


@receiver(host_changed)
def tell_new_host(room: Room, **kwargs: Any) -> None:
    notices.new_host(room)


@receiver(post_save, sender=Room)
def start_after_change(instance: Room, **kwargs: Any) -> None:
    starts.queue_if_ready(instance)


@receiver(invitation_answered)
def start_after_answer(room_id: int, **kwargs: Any) -> None:
    for room in Room.objects.filter(pk=room_id, starts_with=starts.ALL_INVITED):
        starts.queue_if_ready(room)


@receiver(match_started)
def note_start(room: Room, host: User, **kwargs: Any) -> None:
    starts.note_start(room, host)
