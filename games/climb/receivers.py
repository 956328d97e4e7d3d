"""What the climb does when a match ends or is voided, staff step in, or a guest signs in."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_signed_in
from games.climb.models import Challenge
from games.climb.services import challenges, rating
from games.engine.outcome import Unrated
from games.models import Match, Player
from games.signals import match_ended, match_voided, staff_stepped_in


@receiver(match_ended)
def settle_challenge(match: Match, players: list[Player], **kwargs: Any) -> None:
    if match.unrated_because == Unrated.SOLO:  # Spares every other match a query.
        challenges.settle(match, players)


@receiver(staff_stepped_in)
def excuse_challenge(match: Match, **kwargs: Any) -> None:
    Challenge.objects.filter(match=match, place=None).update(is_excused=True)


@receiver(match_voided)
def take_back_challenge(match: Match, **kwargs: Any) -> None:
    for challenge in Challenge.objects.filter(match=match).exclude(place=None):
        rating.recount(challenge.user_id, challenge.game_key)


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    """The rating becomes what it would be had the account played them all."""
    climbed = sorted(set(guest.challenges.values_list("game_key", flat=True)))
    guest.challenges.update(user=user)
    for game_key in climbed:
        rating.recount(user.pk, game_key)
