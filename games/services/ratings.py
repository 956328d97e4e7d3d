"""Ratings, on openskill's Plackett-Luce model."""

from collections.abc import Sequence

from django.db.models import ExpressionWrapper, Q, QuerySet
from django.db.models.fields import BooleanField
from openskill.models import PlackettLuce

from accounts.models import User
from games.models import Player, Rating
from games.models.rating import PROVISIONAL_MATCHES

LEADERS = 50


def why_unrated(wanted: bool, timer: int, seated: Sequence[User | None]) -> str:
    if not wanted:
        return "it was a friendly match."
    if any(user is None or user.is_guest for user in seated):
        return "a rated match needs a registered person in every seat."
    # Without one, someone who is losing could simply never move.
    return "" if timer else "a rated match needs a turn timer."


def rate(game_key: str, players: Sequence[Player]) -> None:
    """Update everyone's rating from their places, and note the change on each player."""
    # Locked in one order, as the same people may be finishing another match just now.
    players = sorted(players, key=lambda player: player.user_id or 0)
    ratings = [_locked(player.user_id, game_key) for player in players]
    model = PlackettLuce()
    teams = [[model.rating(rating.mu, rating.sigma)] for rating in ratings]
    results = model.rate(teams, ranks=[float(player.place or 0) for player in players])
    for player, rating, [result] in zip(players, ratings, results, strict=True):
        player.rating_before = rating.points
        rating.mu, rating.sigma, rating.matches = result.mu, result.sigma, rating.matches + 1
        player.rating_after = rating.points
        if player.user_id:
            rating.save()


def _locked(user_id: int | None, game_key: str) -> Rating:
    if user_id is None:  # They deleted their account during the match, and count as a newcomer.
        return Rating()
    return Rating.objects.select_for_update().get_or_create(user_id=user_id, game_key=game_key)[0]


def leaders(game_key: str) -> QuerySet[Rating]:
    """The best, with provisional ratings after all the established ones."""
    provisional = ExpressionWrapper(Q(matches__lt=PROVISIONAL_MATCHES), BooleanField())
    rated = Rating.objects.filter(game_key=game_key, user__is_active=True).select_related("user")
    return rated.order_by(provisional, "-mu")[:LEADERS]
