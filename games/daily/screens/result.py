"""A finished attempt, beside par and beside everyone else's."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.dates import calendar_day
from games.daily.expert import SEAT
from games.daily.models import Attempt
from games.daily.screens.chart import FEWEST_SCORES, Histogram, chart
from games.daily.services.standings import Leaderboard


@dataclass(frozen=True)
class DailyResult:
    attempt: Attempt
    score: int
    board: Leaderboard
    streak: int
    link: str  # To the daily deal, and not to the match, which has cards in it.

    @property
    def is_void(self) -> bool:
        return self.attempt.match.is_void

    @property
    def par(self) -> int | None:
        return self.board.deal.par

    @property
    def place(self) -> int:
        return self.board.place_of(self.score)

    def chart(self) -> Histogram | None:
        if len(self.board.people_by_score) < FEWEST_SCORES:
            return None
        return chart(self.board.people_by_score, self.par, self.score)

    def verdict(self) -> str:
        if self.par is None:
            return ""
        lead = self.board.lead(self.score, self.par)
        if lead > 0:
            return ngettext("%(by)d better than par", "%(by)d better than par", lead) % {"by": lead}
        if lead < 0:
            return ngettext("%(by)d worse than par", "%(by)d worse than par", -lead) % {"by": -lead}
        return _("Level with par")

    def shared_text(self) -> str:
        """Write the text to share, with a square for each round and with no card or score."""
        deal = self.board.deal
        rounds = filter(None, self.attempt.match.rounds.values_list("scores", flat=True))
        pairs = zip(rounds, deal.par_by_round, strict=True)
        leads = (self.board.lead(scores[SEAT], par) for scores, par in pairs)
        squares = "".join("🟩" if lead > 0 else "🟥" if lead < 0 else "🟨" for lead in leads)
        about = {"game": deal.game.name, "day": calendar_day(deal.day)}
        lines = [_("%(game)s daily deal, %(day)s") % about, f"{squares} {self.verdict()}"]
        if self.streak > 1:
            words = ngettext("%(days)d day in a row", "%(days)d days in a row", self.streak)
            lines.append("🔥 " + words % {"days": self.streak})
        return "\n".join((*lines, self.link))
