"""The statistics on a person's profile."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from accounts.models import User
from config.runtime.hooks import Hook
from games.catalog import GAMES
from games.coach.services import reviews
from games.engine.game import AnyGame
from games.engine.outcome import Participation
from games.history.services.plays import RESULTS, plays_of
from games.language import alphabetical
from games.models import Match, Player, Rating, Tally

CHART_POINTS = 40
RIVALS = 8
WHEN = Coalesce("match__ended_at", "match__started_at")

# Plays that count for no statistic.
UNCOUNTED_PLAYS = Hook[Q]("uncounted_plays")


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


def of(user: User) -> list[Statistics]:
    return [_statistics(user, game) for game in GAMES.values()]


def _statistics(user: User, game: AnyGame) -> Statistics:
    plays = plays_of(user).filter(match__game_key=game.key, match__status=Match.Status.FINISHED)
    # Averages leave out scores that a stand-in had a hand in, and those on a house rule's scale.
    averaged = Q(participation=Participation.FULL)
    if game.house_rules:
        averaged &= ~Q(match__options__has_any_keys=[rule.key for rule in game.house_rules])
    for condition in UNCOUNTED_PLAYS:
        plays = plays.exclude(condition)
    sums = plays.aggregate(
        matches=Count("pk"),
        wins=Count("pk", filter=RESULTS["won"]),
        points=Sum("total", filter=averaged),
        rounds=Sum("match__rounds_played", filter=averaged),
    )
    tallies = Tally.objects.filter(player__in=plays.values("pk")).values_list("feat")
    feats = {
        feat: (right, tries)
        for feat, right, tries in tallies.annotate(Sum("successes"), Sum("tries"))
    }
    rated = plays.exclude(rating_after=None).values_list(WHEN, "rating_before", "rating_after")
    changes = list(rated[:CHART_POINTS])[::-1]
    scored = plays.filter(averaged, match__rounds_played__gt=0).values_list(
        WHEN, "total", "match__rounds_played"
    )
    return Statistics(
        game=game,
        matches=sums["matches"],
        wins=sums["wins"],
        average=sums["points"] / sums["rounds"] if sums["rounds"] else None,
        feats=[(label, *feats.get(key, (0, 0))) for key, label in game.feats.items()],
        rating=user.ratings.filter(game_key=game.key).first(),
        streak=_streak(plays),
        ratings=[Point(at, before or 0) for at, before, _ in changes[:1]]
        + [Point(at, after or 0) for at, _, after in changes],
        averages=[Point(at, (total or 0) / n) for at, total, n in scored[:CHART_POINTS]][::-1],
        accuracies=_accuracies(plays),
    )


def _accuracies(plays: QuerySet[Player]) -> list[Point]:
    reviewed = dict(plays.exclude(review=None).values_list("pk", WHEN)[:CHART_POINTS])
    found = reviews.accuracies(reviewed)
    return [Point(at, found[pk]) for pk, at in reversed(reviewed.items()) if pk in found]


def _streak(plays: QuerySet[Player]) -> int:
    last_loss = plays.exclude(RESULTS["won"]).values_list("match_id", flat=True).first()
    return plays.filter(match_id__gt=last_loss or 0).count()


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
