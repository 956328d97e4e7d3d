from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_signed_in
from games.daily.services import attempts
from games.models import Match, Player
from games.signals import match_ended


@receiver(match_ended)
def note_score(match: Match, players: list[Player], **kwargs: Any) -> None:
    attempts.note_score(match, players)


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    attempts.inherit(guest, user)
