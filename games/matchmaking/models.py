from typing import Any

from django.conf import settings
from django.db import models

from games import capacity, clock
from games.catalog import GAMES
from games.engine.game import AnyGame
from games.models import Room
from games.models.choices import game_choices
from games.rooms.services import presence

PLACE = "queue"  # Where someone is present while a page of theirs watches the queue.
FORGOTTEN_AFTER = 15  # Seconds.
GRACE_WHILE_FULL = 60


def grace() -> int:
    """Seconds added to the queue's time limits, as a full site is slow to hear from people."""
    return GRACE_WHILE_FULL if capacity.is_full() else 0


def lately_seen() -> models.QuerySet[Any, Any]:
    """A subquery for the users who may keep their place."""
    return presence.user_ids(PLACE, FORGOTTEN_AFTER + grace())


class Queue(models.Model):
    """One row, which whoever changes the queue locks, so that nobody is called to two tables."""

    def __str__(self) -> str:
        return "The queue"


class Call(models.Model):
    """Some people are being asked whether they will play together now."""

    game_key = models.CharField(max_length=20, choices=game_choices)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Call to {self.game_key}"

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]


class Ticket(models.Model):
    """Someone's place in the queue."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ticket")
    former_users = models.JSONField(default=list)  # Their browser's, as blocks stay with it.
    game_keys = models.JSONField()
    joined_at = models.DateTimeField(default=clock.now_datetime)
    call = models.ForeignKey(Call, models.SET_NULL, null=True, related_name="tickets")
    has_accepted = models.BooleanField(default=False)
    # Once they have a seat. The ticket is kept while the match lasts, to lead their page there.
    room = models.ForeignKey(Room, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Ticket of {self.user}"

    @property
    def is_fresh(self) -> bool:
        return lately_seen().filter(user_id=self.user_id).exists()

    @property
    def is_waiting(self) -> bool:
        return self.room_id is None and self.is_fresh

    @property
    def is_withdrawn(self) -> bool:
        """Whether they found a match by themselves."""
        return self.room_id is not None and not self.has_accepted
