"""How far someone has climbed in one game, and whom they might play next."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, Max, Min, Q, QuerySet
from django.db.models.functions import Greatest

from accounts.models import User
from games.bots import profiles
from games.catalog import DEFAULT_GAME, GAMES
from games.climb.models import Challenge, SoloRating
from games.climb.services import challenges
from games.engine.game import AnyGame
from games.history.services.statistics import CHART_POINTS, Point
from games.models import BotProfile
from games.person import Person

LOSSES_BEFORE_STEPPING_DOWN = 3
_WON = Q(place=1)


class Record(NamedTuple):
    played: int = 0
    won: int = 0


class Step(NamedTuple):
    opponent: BotProfile
    rating: int
    record: Record

    @property
    def face(self) -> str:
        return face_of(self.opponent)


class Bests(NamedTuple):
    rating: int
    beaten: str  # The name of the strongest, or empty.
    score: int | None
    streak: int  # Wins in a row.


def face_of(opponent: BotProfile) -> str:
    return Person.bot(opponent.name, opponent.level, opponent.face).face


class Progress:
    def __init__(self, game: AnyGame, user: User | None) -> None:
        self.game, self.user = game, user

    @property
    def _counted(self) -> QuerySet[Challenge]:
        own = Challenge.objects.filter(user=self.user) if self.user else Challenge.objects.none()
        return own.filter(game_key=self.game.key).counted()

    @cached_property
    def rating(self) -> SoloRating | None:
        return self.user.solo_ratings.filter(game_key=self.game.key).first() if self.user else None

    @cached_property
    def under_way(self) -> Challenge | None:
        if self.user is None:
            return None
        return challenges.under_way(self.user).filter(game_key=self.game.key).first()

    @cached_property
    def steps(self) -> list[Step]:
        """The opponents who can be challenged now, weakest first."""
        return [
            Step(each, points, self._records.get(each.pk, Record()))
            for each in profiles.offered(self.game)
            if (points := each.rating) is not None
        ]

    @cached_property
    def _by_opponent(self) -> list[tuple[int | None, int, int, int]]:
        """Each one's id, the matches played and won, and the highest rating it was beaten at."""
        beaten = Max("opponent_rating", filter=_WON, default=0)
        return list(_tally(self._counted, "opponent").annotate(beaten=beaten))

    @cached_property
    def _records(self) -> dict[int | None, Record]:
        return {pk: Record(played, won) for pk, played, won, _beaten in self._by_opponent}

    def record_against(self, opponent: BotProfile) -> Record:
        return self._records.get(opponent.pk, Record())

    @cached_property
    def former_opponents(self) -> list[tuple[str, Record]]:
        """The record against those who are not among the steps just now, by name."""
        gone = self._counted.exclude(opponent__in=[step.opponent for step in self.steps])
        return sorted((name, Record(*figures)) for name, *figures in _tally(gone, "opponent_name"))

    @cached_property
    def suggestion(self) -> Step | None:
        """The step above the highest beaten. After a run of losses, one nearer to their rating."""
        if not self.steps:
            return None
        highest = max((n for n, step in enumerate(self.steps) if self._is_past(step)), default=-1)
        within_reach = self.steps[: highest + 2]
        if self.rating and self._is_losing():
            points = self.rating.points
            return min(within_reach, key=lambda step: abs(step.rating - points))
        return within_reach[-1]

    def _is_past(self, step: Step) -> bool:
        """A win keeps its height on the climb while its opponent is away or being rated again."""
        present = {each.opponent.pk for each in self.steps}
        gone = (beaten for pk, _played, _won, beaten in self._by_opponent if pk not in present)
        return bool(step.record.won) or step.rating <= max(gone, default=0)

    def _is_losing(self) -> bool:
        latest = self._counted.reverse().values_list("place", flat=True)
        places = list(latest[:LOSSES_BEFORE_STEPPING_DOWN])
        return len(places) == LOSSES_BEFORE_STEPPING_DOWN and 1 not in places

    @cached_property
    def history(self) -> list[Point]:
        """The rating before the latest challenges and after each, oldest first."""
        rows = self._counted.reverse().values_list("settled_at", "rating_before", "rating_after")
        return _points(list(rows[:CHART_POINTS])[::-1])

    @cached_property
    def bests(self) -> Bests:
        counted = self._counted
        best = Min if self.game.lowest_wins else Max
        highest = Max(Greatest("rating_before", "rating_after"), default=0)  # As the chart shows.
        found = counted.aggregate(highest=highest, best=best("score"))
        wins = counted.filter(_WON).order_by("-opponent_rating")
        runs = groupby(counted.values_list("place", flat=True))
        return Bests(
            rating=found["highest"],
            beaten=wins.values_list("opponent_name", flat=True).first() or "",
            score=found["best"],
            streak=max((len(list(run)) for place, run in runs if place == 1), default=0),
        )


def _tally(counted: QuerySet[Challenge], by: str) -> QuerySet[Challenge, Any]:
    return counted.order_by().values_list(by).annotate(Count("pk"), won=Count("pk", filter=_WON))


def _points(changes: Sequence[tuple[Any, Any, Any]]) -> list[Point]:
    start = [Point(at, before) for at, before, _after in changes[:1]]
    return start + [Point(at, after) for at, _before, after in changes]


def usual_game(user: User | None) -> AnyGame:
    """The game of their latest challenge, or else of their latest match."""
    if user is None:
        return DEFAULT_GAME
    for rows in (
        user.challenges.values_list("game_key"),
        user.plays.values_list("match__game_key"),
    ):
        if (latest := rows.order_by("-pk").first()) and latest[0] in GAMES:
            return GAMES[latest[0]]
    return DEFAULT_GAME
