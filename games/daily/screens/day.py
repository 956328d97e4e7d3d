"""One game's deal on one day, as one person finds it."""

from datetime import date, datetime
from functools import cached_property

from accounts.models import User
from games import clock
from games.daily.models import Attempt
from games.daily.screens.chart import FEWEST_SCORES, Histogram, chart
from games.daily.screens.result import DailyResult
from games.daily.services import attempts, days, standings
from games.daily.services.standings import Leaderboard, LeaderboardRow
from games.engine.game import AnyGame


class Day:
    def __init__(
        self, game: AnyGame, day: date, viewer: User | None, link: str, browsers_match: str
    ) -> None:
        self.game, self.day, self._viewer, self._link = game, day, viewer, link
        self._browsers_match = browsers_match
        self.is_today = day == days.today()
        self.deal = days.find(game, day)
        self.board = Leaderboard(self.deal) if self.deal else None
        self.secret_until = self.deal.secret_until if self.deal else days.end_everywhere(day)
        self.is_secret = clock.now_datetime() < self.secret_until

    @cached_property
    def _attempts(self) -> list[Attempt]:
        viewer, deal = self._viewer, self.deal
        return list(attempts.of(viewer).filter(deal=deal)) if viewer and deal else []

    @property
    def has_had_turn(self) -> bool:
        """Whether the viewer has had their one match while the cards are still secret."""
        return self.is_secret and bool(self._attempts)

    @cached_property
    def why_not_begin(self) -> str | None:
        if self.has_had_turn and self.day >= days.today():
            return None
        return attempts.why_not_begin(self.day, self.secret_until, self._browsers_match)

    @property
    def would_count(self) -> bool:
        return self.is_today and self.is_secret and not (self._attempts or self._browsers_match)

    @property
    def own_try(self) -> Attempt | None:
        return next((each for each in self._attempts if each.counts), None)

    @property
    def in_play(self) -> Attempt | None:
        return next((each for each in self._attempts if each.match.in_play), None)

    @property
    def practice(self) -> Attempt | None:
        """The viewer's latest finished practice."""
        practices = (each for each in self._attempts if not each.counts)
        return next((each for each in practices if each.score is not None), None)

    @cached_property
    def result(self) -> DailyResult | None:
        """The result of the viewer's try, or else of their latest practice."""
        return self.result_of(self.own_try) or self.result_of(self.practice)

    def result_of(self, attempt: Attempt | None) -> DailyResult | None:
        if attempt is None or attempt.score is None or self.board is None:
            return None
        if self.own_try and self.own_try.match.in_play:  # They brought this one from a guest.
            return None
        streak = standings.streak(self._viewer) if self._viewer and self.is_today else 0
        return DailyResult(attempt, attempt.score, self.board, streak, self._link)

    def chart(self) -> Histogram | None:
        """Chart the scores for someone with no result, unless they may yet play for a place."""
        if not self.board or len(self.board.people_by_score) < FEWEST_SCORES:
            return None
        if self.in_play or (self.is_secret and not self._attempts):
            return None
        return chart(self.board.people_by_score, self.board.deal.par, None)

    def rows(self, most: int) -> list[LeaderboardRow]:
        return self.board.rows(most, self._viewer) if self.board else []

    @property
    def ends_at(self) -> datetime:
        return days.end_of(self.day)

    @property
    def day_before(self) -> date | None:
        before = self.day - days.DAY
        return before if days.is_on_offer(self.game, before) else None

    @property
    def day_after(self) -> date | None:
        after = self.day + days.DAY
        return after if after <= days.today() and days.is_on_offer(self.game, after) else None
