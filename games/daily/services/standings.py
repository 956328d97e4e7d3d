"""What the tries add up to: a day's board, and a person's streak."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Max, Min, QuerySet

from accounts.models import Sanction, User
from games import clock
from games.daily.models import Attempt, Deal
from games.daily.services import days
from games.person import Person, told_apart


class LeaderboardRow(NamedTuple):
    place: int
    person: Person
    score: int


class Leaderboard:
    """The finished tries at one deal. Equal scores share a place."""

    def __init__(self, deal: Deal) -> None:
        self.deal = deal

    @property
    def _tries(self) -> QuerySet[Attempt]:
        finished = self.deal.attempts.scored().filter(user__is_active=True)
        return finished.exclude(user__in=Sanction.objects.bans().values("user"))

    @cached_property
    def people_by_score(self) -> Mapping[int, int]:
        return dict(self._tries.values_list("score").annotate(Count("pk")))

    @property
    def size(self) -> int:
        return sum(self.people_by_score.values())

    def lead(self, score: int, other: int) -> int:
        """Return by how much `score` is better than `other`."""
        return other - score if self.deal.game.lowest_wins else score - other

    def place_of(self, score: int) -> int:
        counts = self.people_by_score.items()
        return 1 + sum(people for other, people in counts if self.lead(other, score) > 0)

    def rows(self, most: int, viewer: User | None) -> list[LeaderboardRow]:
        """List the best tries and then the viewer's own. In a tie, the first to finish is first."""
        best_first = "score" if self.deal.game.lowest_wins else "-score"
        tries = self._tries.select_related("user").order_by(best_first, "match__ended_at", "pk")
        shown = list(tries[:most])
        if viewer and len(shown) == most and all(each.user != viewer for each in shown):
            shown += tries.filter(user=viewer)
        people = told_apart(Person.of(each.user) for each in shown)
        scores = (each.score or 0 for each in shown)
        return [
            LeaderboardRow(self.place_of(n), who, n) for who, n in zip(people, scores, strict=True)
        ]


def streak(user: User) -> int:
    """Count the days in a row with a finished try of any game. Today may still join them."""
    played = user.attempts.scored().values_list("deal__day")
    spans = played.annotate(Min("match__started_at"), Max("keeps_streak_until"))
    length, next_day, next_began = 0, days.today(), clock.now_datetime()
    for day, began, kept_until in spans.order_by("-deal__day"):
        if next_day - day > days.DAY and not (kept_until and next_began < kept_until):
            break
        length, next_day, next_began = length + 1, day, began
    return length
