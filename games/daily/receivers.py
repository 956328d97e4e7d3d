"""What the daily deal does when a match ends or a guest signs in."""

from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_signed_in
from games import clock
from games.daily.expert import SEAT
from games.daily.models import Attempt
from games.errors import Refused
from games.models import Match, Player, Room
from games.rooms.services import membership
from games.signals import match_ended


@receiver(match_ended)
def note_score(match: Match, players: list[Player], **kwargs: Any) -> None:
    """Record a try's score. A try that ends after its cards have opened becomes practice."""
    if not match.seed:
        return
    attempt = Attempt.objects.filter(match=match)
    attempt.filter(deal__secret_until__lte=clock.now_datetime()).update(counts=False)
    if match.status == Match.Status.FINISHED:
        attempt.update(score=players[SEAT].total)


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    """Move the guest's tries. One is practice if the account has a try or saw the cards first."""
    comes_first = Q(counts=True) | Q(pk__lt=OuterRef("pk"))
    doubled = guest.attempts.filter(
        Exists(user.attempts.filter(comes_first, deal=OuterRef("deal")))
    )
    # Or one person could play the same cards at two tables. The seat is the account's by now.
    secret = doubled.filter(match__status=Match.Status.PLAYING, match__secret_until__isnull=False)
    for room in Room.objects.filter(match__attempt__in=secret):
        with suppress(Refused):  # It has just closed.
            membership.leave(room, user)
    doubled.update(counts=False)
    guest.attempts.update(user=user)
