"""The statistics on a person's profile."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from accounts.models import User
from config.runtime.hooks import Hook
from games.catalog import GAMES
from games.coach.services.reviews import Findings
from games.engine.game import AnyGame
from games.engine.outcome import Participation
from games.history.services.plays import RESULTS, plays_of
from games.language import alphabetical
from games.models import Match, Player, Rating, Review, Tally

CHART_POINTS = 40
RIVALS = 8

# Plays that count for no statistic.
UNCOUNTED_PLAYS = Hook[Q]("uncounted_plays")


@dataclass
class Statistics:
    game: AnyGame
    matches: int
    wins: int
    average: float | None  # Score for a round, as matches differ in length.
    feats: list[tuple[str, int, int]]  # Label, successes, tries.
    rating: Rating | None
    ratings: list[int]  # Oldest first, as are `averages`.
    averages: list[float]
    accuracies: list[int]  # Of the matches that the coach has reviewed.
    rivals: list[dict[str, Any]]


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
    rated = plays.exclude(rating_after=None).values_list("rating_before", "rating_after")
    changes = list(rated[:CHART_POINTS])[::-1]
    scored = plays.filter(averaged, match__rounds_played__gt=0).values_list(
        "total", "match__rounds_played"
    )
    return Statistics(
        game=game,
        matches=sums["matches"],
        wins=sums["wins"],
        average=sums["points"] / sums["rounds"] if sums["rounds"] else None,
        feats=[(label, *feats.get(key, (0, 0))) for key, label in game.feats.items()],
        rating=user.ratings.filter(game_key=game.key).first(),
        ratings=[before or 0 for before, _ in changes[:1]] + [after or 0 for _, after in changes],
        averages=[(total or 0) / rounds for total, rounds in scored[:CHART_POINTS]][::-1],
        accuracies=_accuracies(plays),
        rivals=_head_to_head(user, game),
    )


def _accuracies(plays: QuerySet[Player]) -> list[int]:
    reviews = Review.objects.filter(player__in=plays.values("pk"))
    latest = reviews.order_by("-player__match_id")[:CHART_POINTS]
    found = (Findings.of(review.results).accuracy for review in latest if review.is_done)
    return [each for each in found if each is not None][::-1]


def _head_to_head(user: User, game: AnyGame) -> list[dict[str, Any]]:
    rivals = Player.objects.filter(
        match__game_key=game.key, match__status=Match.Status.FINISHED, match__players__user=user
    )
    met = rivals.alias(mine=F("match__players__place")).exclude(user=user).exclude(user=None)
    records = met.values("user").annotate(
        played=Count("pk"),
        ahead=Count("pk", filter=Q(place__gt=F("mine"))),
        behind=Count("pk", filter=Q(place__lt=F("mine"))),
    )
    rows = list(records.order_by("-played", "user__username")[:RIVALS])
    users = User.objects.select_related("owner").in_bulk([row["user"] for row in rows])
    named = [{**row, "user": users[row["user"]]} for row in rows if row["user"] in users]
    return sorted(named, key=lambda row: (-row["played"], alphabetical(row["user"].name)))
