"""Ratings, on openskill's Plackett-Luce model.

People are rated only against people, and outside bots only on the ladder, so the two never mix.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import lcm
from statistics import fmean

from django.db.models import ExpressionWrapper, Q
from django.db.models.fields import BooleanField
from openskill.models import PlackettLuce

from accounts.models import Sanction, User
from games.engine.outcome import Unrated, why_start_unrated
from games.matches.services.anchors import anchor_rating
from games.models import Player, Rating, Room
from games.models.rating import PROVISIONAL_MATCHES

LEADERS = 50


Skill = tuple[float, float]  # An estimate and its uncertainty: mu and sigma.


def why_unrated(room: Room, seated: Sequence[User | None]) -> Unrated | None:
    registered = all(user is not None and not (user.is_guest or user.is_bot) for user in seated)
    house_rules = bool(room.game.departures(room.options))
    return why_start_unrated(
        wanted=room.is_rated, all_registered=registered, timer=room.timer, house_rules=house_rules
    )


def rate(game_key: str, players: Sequence[Player]) -> None:
    """Update everyone's rating from their places, and note the change on each player."""
    # Locked in one order, as the same people may be finishing another match just now.
    players = sorted(players, key=lambda player: player.user_id or 0)
    ratings = [
        anchor_rating(game_key, player.bot) if player.bot else _locked(player.user_id, game_key)
        for player in players
    ]
    skills = updated([(r.mu, r.sigma) for r in ratings], [player.place or 0 for player in players])
    for player, rating, (mu, sigma) in zip(players, ratings, skills, strict=True):
        if player.bot:
            continue
        player.rating_before, old_mu, old_precision = rating.points, rating.mu, rating.precision
        # Sharing last place with a stronger player would otherwise pay for walking out.
        rating.mu, rating.sigma = min(mu, rating.mu) if player.walked_out else mu, sigma
        rating.matches += 1
        player.rating_after, player.mu_change = rating.points, rating.mu - old_mu
        player.precision_change = rating.precision - old_precision
        if player.user_id:
            rating.save()


def updated(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Those who tie get the average of the places that they span.

    The model's own handling of a tie splits its gain, so that a lower place can pay more.
    """
    model = PlackettLuce()
    trials = [
        model.rate([[model.rating(*skill)] for skill in skills], ranks=ranks)
        for ranks in _tie_breaks(places)
    ]
    return [
        (fmean(each.mu for [each] in results), fmean(each.sigma for [each] in results))
        for results in zip(*trials, strict=True)
    ]


def _tie_breaks(places: Sequence[int]) -> Iterator[list[float]]:
    """Rankings without ties, in which each of a tie takes each of its places equally often."""
    sizes = Counter(places)
    for turn, direction in product(range(lcm(*sizes.values())), (1, -1)):
        yield [
            place + (direction * places[:n].count(place) + turn) % sizes[place]
            for n, place in enumerate(places)
        ]


def _locked(user_id: int | None, game_key: str) -> Rating:
    if user_id is None:  # They deleted their account during the match, and count as a newcomer.
        return Rating()
    return Rating.objects.select_for_update().get_or_create(user_id=user_id, game_key=game_key)[0]


def leaders(game_key: str, *, bots: bool = False) -> list[tuple[int, Rating]]:
    """The best with their ranks, which equal ratings share. Provisional ones come last."""
    provisional = ExpressionWrapper(Q(matches__lt=PROVISIONAL_MATCHES), BooleanField())
    rated = Rating.objects.filter(game_key=game_key, user__is_active=True, user__is_bot=bots)
    banned = Sanction.objects.bans().values("user")
    rated = rated.exclude(user__in=banned).exclude(user__owner__in=banned)
    best = rated.select_related("user__owner").order_by(provisional, "-mu", "pk")[:LEADERS]
    shown = [str(rating) for rating in best]
    return [(1 + shown.index(str(rating)), rating) for rating in best]
