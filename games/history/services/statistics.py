"""The statistics on a person's profile."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from accounts.models import User
from config.runtime.hooks import Hook
from games.catalog import GAMES
from games.coach.services import reviews
from games.engine.game import AnyGame
from games.engine.outcome import Participation
from games.history.services.plays import RESULTS, plays_of
from games.language import alphabetical
from games.models import Match, Player, Rating, Review

CHART_POINTS = 40
RIVALS = 8
WHEN = Coalesce("match__ended_at", "match__started_at")

# Plays that count for no statistic.
UNCOUNTED_PLAYS = Hook[Q]("uncounted_plays")

Feats = dict[str, tuple[int, int]]  # Successes and tries.


class Point(NamedTuple):
    at: datetime
    value: float


class Rivalry(NamedTuple):
    user: User
    played: int
    ahead: int
    behind: int


@dataclass
class Statistics:
    game: AnyGame
    matches: int
    wins: int
    average: float | None  # Score for a round, as matches differ in length.
    feats: list[tuple[str, int, int]]  # Label, successes, tries.
    rating: Rating | None
    streak: int  # Wins in a row, up to the latest match.
    ratings: list[Point]  # Oldest first, as are the next two.
    averages: list[Point]
    accuracies: list[Point]  # Of the matches that the coach has reviewed.


class _Sums(NamedTuple):
    matches: int = 0
    wins: int = 0
    points: int = 0
    rounds: int = 0
    last_loss: int = 0  # A match's id.


def of(user: User) -> list[Statistics]:
    """All games are summed together, as each pass over a long history takes a while."""
    plays = plays_of(user).filter(match__status=Match.Status.FINISHED)
    for condition in UNCOUNTED_PLAYS:
        plays = plays.exclude(condition)
    sums, feats = _sums(plays), _feats(plays)
    return [
        _statistics(user, game, plays, sums.get(key, _Sums()), feats[key])
        for key, game in GAMES.items()
    ]


def _averaged() -> Q:
    """Not scores that a stand-in had a hand in, or those on a house rule's scale."""
    averaged = Q(participation=Participation.FULL)
    for game in GAMES.values():
        if keys := [rule.key for rule in game.house_rules]:
            averaged &= ~Q(match__game_key=game.key, match__options__has_any_keys=keys)
    return averaged


def _sums(plays: QuerySet[Player]) -> dict[str, _Sums]:
    by_game = plays.order_by().values_list("match__game_key")
    rows = by_game.annotate(
        matches=Count("pk"),
        wins=Count("pk", filter=RESULTS["won"]),
        points=Sum("total", filter=_averaged(), default=0),
        rounds=Sum("match__rounds_played", filter=_averaged(), default=0),
        last_loss=Max("match_id", filter=~RESULTS["won"], default=0),
    )
    return {key: _Sums(*figures) for key, *figures in rows}


def _feats(plays: QuerySet[Player]) -> defaultdict[str, Feats]:
    by_feat = plays.order_by().filter(tallies__isnull=False)
    rows = by_feat.values_list("match__game_key", "tallies__feat").annotate(
        Sum("tallies__successes"), Sum("tallies__tries")
    )
    found = defaultdict[str, Feats](dict)
    for game_key, feat, successes, tries in rows:
        found[game_key][feat] = successes, tries
    return found


def _statistics(
    user: User, game: AnyGame, plays: QuerySet[Player], sums: _Sums, feats: Feats
) -> Statistics:
    plays = plays.filter(match__game_key=game.key) if sums.matches else plays.none()
    rated = plays.exclude(rating_after=None).values_list(WHEN, "rating_before", "rating_after")
    changes = list(rated[:CHART_POINTS])[::-1]
    scored = plays.filter(_averaged(), match__rounds_played__gt=0).values_list(
        WHEN, "total", "match__rounds_played"
    )
    return Statistics(
        game=game,
        matches=sums.matches,
        wins=sums.wins,
        average=sums.points / sums.rounds if sums.rounds else None,
        feats=[(label, *feats.get(key, (0, 0))) for key, label in game.feats.items()],
        rating=user.ratings.filter(game_key=game.key).first(),
        streak=plays.filter(match_id__gt=sums.last_loss).count(),
        ratings=[Point(at, before or 0) for at, before, _ in changes[:1]]
        + [Point(at, after or 0) for at, _, after in changes],
        averages=[Point(at, (total or 0) / n) for at, total, n in scored[:CHART_POINTS]][::-1],
        accuracies=_accuracies(plays),
    )


def _accuracies(plays: QuerySet[Player]) -> list[Point]:
    # Unlike a join, this is asked before each play's match is read.
    has_review = Exists(Review.objects.filter(player=OuterRef("pk")))
    reviewed = dict(plays.filter(has_review).values_list("pk", WHEN)[:CHART_POINTS])
    found = reviews.accuracies(reviewed)
    return [Point(at, found[pk]) for pk, at in reversed(reviewed.items()) if pk in found]


def head_to_head(user: User, only: User | None = None) -> list[Rivalry]:
    """Against those whom they have met most, in any game, or against `only`."""
    rivals = Player.objects.filter(match__status=Match.Status.FINISHED, match__players__user=user)
    met = rivals.alias(mine=F("match__players__place")).exclude(user=user).exclude(user=None)
    records = (
        (met.filter(user=only) if only else met)
        .values("user")
        .annotate(
            played=Count("pk"),
            ahead=Count("pk", filter=Q(place__gt=F("mine"))),
            behind=Count("pk", filter=Q(place__lt=F("mine"))),
        )
    )
    most_met = records.order_by("-played", "user__username")[:RIVALS]
    rows = list(most_met.values_list("user", "played", "ahead", "behind"))
    users = User.objects.select_related("owner").in_bulk([row[0] for row in rows])
    named = [Rivalry(users[pk], *figures) for pk, *figures in rows if pk in users]
    return sorted(named, key=lambda row: (-row.played, alphabetical(row.user.name)))
