"""A position of a finished match, drawn with the live table's own regions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from urllib.parse import urlencode

from django.utils.safestring import SafeString
from msgspec.structs import replace

from games.coach.screens.advice import Advice
from games.coach.services.retries import may_try
from games.engine import playback
from games.engine.playback import Perspective
from games.engine.table import Table
from games.engine.text import gettext_noop
from games.language import gettext as _
from games.matches.seats import plates
from games.matches.services.replays import Replay
from games.screens.board import Cue, Names, Scene, with_auto_note
from games.screens.house_rules import HouseRules
from games.screens.presenters import presenter_of
from games.screens.regions import Region, Screen, region, whole
from games.screens.timeline import Timeline

PERSPECTIVES = {
    Perspective.SAW: gettext_noop("As I saw it"),
    Perspective.KNEW: gettext_noop("What I knew"),
    Perspective.ALL: gettext_noop("All cards"),
}


def perspectives_of(replay: Replay) -> list[Perspective]:
    return [each for each in Perspective if not (replay.is_secret and each is Perspective.ALL)]


def seats_of(replay: Replay) -> Sequence[int]:
    return range(len(replay.people)) if replay.only_seat is None else [replay.only_seat]


@dataclass(frozen=True, eq=False)
class ReplayRound:
    """One round of a replay, seen from one seat in one way."""

    replay: Replay
    round: int
    seat: int
    perspective: Perspective
    review: Sequence[Advice] = ()  # The coach's, on the viewer's own play.

    @cached_property
    def tables(self) -> Sequence[Table]:
        return self.replay.positions(self.round)

    @property
    def last(self) -> int:
        return len(self.tables) - 1

    @cached_property
    def names(self) -> Names:
        own = self.replay.own
        return Names(self.replay.names, self.seat if own and own.seat == self.seat else None)

    @cached_property
    def remarks(self) -> list[Advice]:
        """This round's, in the order of play."""
        own = self.review if self.names.viewer is not None else ()
        here = (remark for remark in own if remark.round == self.round)
        return sorted(here, key=lambda remark: remark.position)

    def link(self, move: int, **changes: object) -> str:
        """Rounds and seats count from 1 here, as they do on the page."""
        here = {"round": self.round + 1, "move": move, "seat": self.seat + 1}
        return "?" + urlencode(here | {"view": self.perspective} | changes)

    def cue(self, move: int) -> Cue:
        if move == 0:
            return Cue(_("The cards are dealt"))
        event = playback.witnessed(self.tables[move], self.seat, self.perspective)
        return replace(presenter_of(self.replay.game.key).cue(event, self.names), hold=0)

    def words(self, move: int) -> str:
        return with_auto_note(self.cue(move).text, auto=self.tables[move].entry.auto)

    def screen(self, move: int) -> Screen:
        table, people = self.tables[move], self.replay.people
        match, view = table.match, playback.view(table, self.seat, self._perspective_at(move))
        history, frozen = partial(table.moments, self.seat), gettext_noop("This is a replay.")
        scene = Scene(view, history, self.names, match.totals, table.entry.at, frozen)
        board = presenter_of(table.game.key).board(scene)
        progress = _("Round %(round)d · move %(move)d of %(last)d")
        views = (
            (_(PERSPECTIVES[each]), self.link(move, view=each), each is self.perspective)
            for each in perspectives_of(self.replay)
        )
        seats = (
            (people[seat].name, self.link(move, seat=seat + 1), seat == self.seat)
            for seat in seats_of(self.replay)
        )
        regions = board.regions | plates(table, board, people, {})
        regions |= {
            "progress": region(
                "screens/board.html#progress",
                words=progress % {"round": self.round + 1, "move": move, "last": self.last},
            ),
            "ticker": self._caption(move),
            "retry": self._retry(move),
            "views": region(
                "history/replay_parts.html#links", id="views", label=_("Views"), links=tuple(views)
            ),
            "seats": region(
                "history/replay_parts.html#links", id="seats", label=_("Seats"), links=tuple(seats)
            ),
        }
        layout = region(
            "history/replay.html",
            shown=self,
            game=table.game,
            rules=HouseRules.of(table.game, match.options),
            players=people,
            own=self.seat,
            zooms=False,
        )
        return Screen(layout, regions)

    def whole_screen(self, move: int) -> SafeString:
        """For a new page, which alone needs the timeline.

        The match is folded here and not from inside the template, where it measured three times
        as slow on the largest import.
        """
        return whole(self.screen(move), timeline=self.timeline)

    def _remarks_at(self, move: int) -> tuple[Advice, ...]:
        return tuple(remark for remark in self.remarks if remark.position == move)

    def _perspective_at(self, move: int) -> Perspective:
        """A remark is about cards that the seat had seen, so there they are face up."""
        hides_them = self.perspective is Perspective.SAW and self._remarks_at(move)
        return Perspective.KNEW if hides_them else self.perspective

    def _retry(self, move: int) -> Region:
        """At a remark, it is the decision that is tried again."""
        start = min((remark.move for remark in self._remarks_at(move)), default=move)
        return region(
            "history/replay_parts.html#retry",
            key=self.replay.key,
            is_offered=may_try(self.replay) and self.tables[start].match.in_round,
            round=self.round + 1,
            move=start,
            seat=self.seat + 1,
        )

    def _caption(self, move: int) -> Region:
        if remarks := self._remarks_at(move):
            return region(
                "history/replay_parts.html#remarks", words=self.words(move), remarks=remarks
            )
        return region("screens/board.html#ticker", words=self.words(move))

    # The layout asks for these, so a step never pays for them.

    @cached_property
    def timeline(self) -> Timeline:
        witness = None if self.perspective is Perspective.ALL else self.seat
        return Timeline(self.replay.lead(witness), self.names, self.seat, self.round)

    def viewpoint(self) -> str:
        """A link that lacks only its round and move."""
        return "?" + urlencode({"seat": self.seat + 1, "view": self.perspective})

    def rounds(self) -> list[tuple[str, str, bool]]:
        return [
            (_("Round %(round)d") % {"round": n}, self.link(0, round=n), n == self.round + 1)
            for n in range(1, self.replay.rounds + 1)
        ]

    def earlier(self) -> str:
        return self.link(0, round=self.round) if self.round else ""

    def later(self) -> str:
        return self.link(0, round=self.round + 2) if self.round + 1 < self.replay.rounds else ""

    def landmarks(self) -> list[tuple[int, str, str]]:
        presenter = presenter_of(self.replay.game.key)
        named = [
            (move, table.step and presenter.landmark(table.step.event, table.match.state))
            for move, table in enumerate(self.tables)
        ]
        named += [
            (remark.position, f"{'!' if remark.better else '✓'} {remark.title}")
            for remark in self.remarks
        ]
        return [(move, name, self.link(move)) for move, name in named if name]

    def moves(self) -> list[tuple[str, str, list[str], str]]:
        return [
            (self.words(move), self.link(move), self._faults_at(move), standing)
            for move, standing in enumerate(self.timeline.standings(self.round))
        ]

    def _faults_at(self, move: int) -> list[str]:
        """A remark is shown before the move that it is about, so it must not seem to blame this."""
        return [
            _("Next: %(title)s") % {"title": each.title} if each.played else each.title
            for each in self._remarks_at(move)
            if each.better
        ]
