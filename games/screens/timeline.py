"""The lead of a match that is over, in words: how it stood, and its key moments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from games.engine.lead import KeyMoment, Lead, comeback, leader, weightiest
from games.engine.text import gettext_noop
from games.language import gettext as _
from games.language import listed, translate
from games.screens import lead_chart
from games.screens.board import Names
from games.screens.lead_chart import Chart
from games.screens.outcome import reason_for
from games.screens.presenters import presenter_of

MAX_MOMENTS = 5  # Apart from its end.

# Each has a sentence for the viewer, and one for another player.
_LEADS = gettext_noop("You lead by %(margin)d"), gettext_noop("%(name)s leads by %(margin)d")
_SEEMS_TO_LEAD = (
    gettext_noop("You seem to lead by %(margin)d"),
    gettext_noop("%(name)s seems to lead by %(margin)d"),
)
_TAKES = gettext_noop("You take the lead"), gettext_noop("%(name)s takes the lead")
_SEEMS_TO_TAKE = (
    gettext_noop("You seem to take the lead"),
    gettext_noop("%(name)s seems to take the lead"),
)
_COMES_BACK = (
    gettext_noop("You come from %(margin)d behind to take the lead"),
    gettext_noop("%(name)s comes from %(margin)d behind to take the lead"),
)
_WINS = gettext_noop("You win the match"), gettext_noop("%(name)s wins the match")


class Pin(Struct, frozen=True):
    """A key moment as it is shown."""

    round: int  # From 1.
    move: int
    ends_round: bool
    title: str
    detail: str
    seat: int | None  # Whose colour it wears.
    at: float  # Where it happened, across the chart.
    head: float  # Where its number is drawn.


@dataclass(frozen=True, eq=False)
class Timeline:
    """One round of the lead, or with no `round` the whole match."""

    lead: Lead
    names: Names
    seat: int | None  # Whose line stands out.
    round: int | None = None

    @property
    def _rounds(self) -> slice:
        return slice(None) if self.round is None else slice(self.round, self.round + 1)

    def chart(self) -> Chart:
        return lead_chart.chart(self.lead, self._rounds, self.seat)

    def chart_before(self) -> Chart:
        return lead_chart.chart(self.lead, slice(self._rounds.start), self.seat)

    def chart_after(self) -> Chart:
        return lead_chart.chart(self.lead, slice(self._rounds.stop, None), self.seat)

    def how_estimated(self) -> str:
        return translate(self.lead.game.replay.HOW_ESTIMATED) if self.lead.is_estimate else ""

    def pins(self) -> list[Pin]:
        rounds = self.lead.rounds[self._rounds]
        *others, end = (moment for played in rounds for moment in played.moments)
        moments, first = [*weightiest(others, MAX_MOMENTS), end], self.round or 0
        moves = [lead_chart.moves_before(rounds, m.round - first) + m.move for m in moments]
        places = [lead_chart.x_percent(move, moves[-1]) for move in moves]
        return [
            Pin(each.round + 1, each.move, each.event is None, *self._words(each), at, head)
            for each, at, head in zip(moments, places, lead_chart.spread_out(places), strict=True)
        ]

    def best(self) -> Pin | None:
        """The move that completed the winner's comeback. Many matches have none."""
        if (found := comeback(self.lead)) is None:
            return None
        seat, played = found.seat, self.lead.rounds[found.round]
        sentences = _SEEMS_TO_TAKE if self.lead.is_estimate else _COMES_BACK
        title = self._sentence_about(seat, sentences, margin=found.deficit)
        event = next((each.event for each in played.moments if each.move == found.move), None)
        if event and event.move.seat == seat:
            detail = presenter_of(self.lead.game.key).cue(event, self.names).text
        else:
            detail = self._standing(found.round, found.move)
        ends_round = found.move == len(played.totals) - 1
        return Pin(found.round + 1, found.move, ends_round, title, detail, seat, 0, 0)

    def standings(self, index: int) -> Iterator[str]:
        """How the lead stood after each move of a round, or nothing where that is unchanged."""
        said = ""
        for move in range(len(self.lead.rounds[index].totals)):
            words = self._standing(index, move)
            yield "" if words == said else words
            said = words

    def _standing(self, index: int, move: int) -> str:
        played = self.lead.rounds[index]
        seat, margin = leader(self.lead.game, played.totals[move])
        is_sure = not self.lead.is_estimate or (played.is_scored and move == len(played.totals) - 1)
        if seat is None:
            return _("It is level at the top") if is_sure else _("It seems level at the top")
        return self._sentence_about(seat, _LEADS if is_sure else _SEEMS_TO_LEAD, margin=margin)

    def _sentence_about(self, seat: int, sentences: Sequence[str], **values: int) -> str:
        return _(sentences[seat != self.names.viewer]) % {"name": self.names[seat], **values}

    def _words(self, moment: KeyMoment) -> tuple[str, str, int | None]:
        if moment.event is None:
            return self._ending(moment)
        detail = presenter_of(self.lead.game.key).cue(moment.event, self.names).text
        if (seat := moment.new_leader) is None:
            return _(moment.title), detail, moment.event.move.seat
        return (
            self._sentence_about(seat, _SEEMS_TO_TAKE if self.lead.is_estimate else _TAKES),
            detail,
            seat,
        )

    def _ending(self, moment: KeyMoment) -> tuple[str, str, int | None]:
        lead, played = self.lead, self.lead.rounds[moment.round]
        detail, winners = self._standing(moment.round, moment.move), lead.outcome.winners
        if played is not lead.rounds[-1]:
            title = _("Round %(round)d is scored") % {"round": moment.round + 1}
            return title, detail, leader(lead.game, played.totals[-1])[0]
        if reason := reason_for(lead.outcome):
            detail = reason
        elif not played.is_scored:
            detail = _("This round was never scored.")
        elif len(winners) == 1:
            _seat, margin = leader(lead.game, played.totals[-1])
            detail = _("The winning margin is %(margin)d") % {"margin": margin}
        if len(winners) == 1:
            return self._sentence_about(winners[0], _WINS), detail, winners[0]
        if winners:
            names = listed(self.names[seat] for seat in winners)
            return _("%(names)s share the win") % {"names": names}, detail, None
        return _("Nobody wins") if lead.is_finished else _("The match ends early"), detail, None
