from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_signed_in, user_leaving
from games.matchmaking.models import Ticket
from games.matchmaking.services import tickets
from games.models import Match
from games.signals import players_seated


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    tickets.inherit(guest, user)


@receiver(user_leaving)
def tear_up_ticket(user: User, **kwargs: Any) -> None:
    Ticket.objects.filter(user=user).delete()


@receiver(players_seated)
def withdraw_players(match: Match, users: Sequence[User], **kwargs: Any) -> None:
    if not match.is_slow:  # It can start by itself, and keeps nobody from a live game.
        tickets.withdraw(users, match)
