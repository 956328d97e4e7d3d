"""A position of a finished match, drawn with the live table's own parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from games.engine import playback
from games.engine.board import Cue, Names, Scene
from games.engine.parts import Part, group, part, text
from games.engine.playback import Perspective
from games.engine.table import Table
from games.live.screens.seating import seating
from games.screens.advice import Advice
from games.services.history.replays import Replay

PERSPECTIVES = {
    Perspective.SAW: gettext_lazy("As I saw it"),
    Perspective.KNEW: gettext_lazy("What I knew"),
    Perspective.ALL: gettext_lazy("All cards"),
}


@dataclass(frozen=True)
class ReplayRound:
    """One round of a replay, seen from one seat in one way."""

    replay: Replay
    round: int
    seat: int
    perspective: Perspective
    review: Sequence[Advice] = ()  # The coach's, on the viewer's own play.

    @cached_property
    def remarks(self) -> list[Advice]:
        """This round's, in the order of play."""
        own = self.review if self.names.viewer is not None else ()
        here = (remark for remark in own if remark.round == self.round)
        return sorted(here, key=lambda remark: remark.position)

    def remarks_on(self, move: int) -> tuple[Advice, ...]:
        return tuple(remark for remark in self.remarks if remark.position == move)

    @cached_property
    def tables(self) -> list[Table]:
        return playback.positions(self.replay.record, self.replay.end, self.round)

    @cached_property
    def names(self) -> Names:
        own = self.replay.own
        return Names(self.replay.names, self.seat if own and own.seat == self.seat else None)

    def link(self, move: int, **changes: object) -> str:
        """Rounds and seats count from 1 here, as they do on the page."""
        here = {
            "round": self.round + 1,
            "move": move,
            "seat": self.seat + 1,
            "view": self.perspective,
        }
        return "?" + urlencode(here | changes)

    def words(self, move: int) -> str:
        return playback.words(self.tables[move], self.seat, self.perspective, self.names)

    def cue(self, move: int) -> Cue:
        event = playback.witnessed(self.tables[move], self.seat, self.perspective)
        return replace(self.replay.end.game.artist.cue(event, self.names), hold=0)

    def screen(self, move: int) -> Part:
        table, people = self.tables[move], self.replay.people
        game, match = table.game, table.match
        view, history = (
            playback.view(table, self.seat, self.perspective),
            partial(table.moments, self.seat),
        )
        frozen = _("This is a replay.")
        scene = Scene(view, history, self.names, match.totals, table.entry.at, frozen)
        board = replace(game.artist.board(scene), zooms=False)
        own, rivals = seating(
            board, people, self.seat, table.waiting_for if match.in_round else (), {}
        )
        progress = _("Round %(round)d · move %(move)d of %(last)d") % {
            "round": self.round + 1,
            "move": move,
            "last": len(self.tables) - 1,
        }
        later = self.round + 1 < len(self.replay.record.rounds)
        sights = [
            (str(label), self.link(move, view=perspective))
            for perspective, label in PERSPECTIVES.items()
        ]
        seats = [(who.name, self.link(move, seat=n)) for n, who in enumerate(people, start=1)]
        return part(
            "screen",
            "games/replay/screen.html",
            game=game,
            key=self.replay.key,
            can_be_shared=self.replay.can_be_shared,
            rival_count=len(rivals.items),
            last=len(self.tables) - 1,
            earlier=self.link(0, round=self.round) if self.round else "",
            later=self.link(0, round=self.round + 2) if later else "",
            progress=text("progress", progress),
            ticker=self._caption(move),
            rivals=rivals,
            middle=board.middle,
            own=own,
            sights=_pills("sights", _("Views"), list(Perspective).index(self.perspective), sights),
            seats=_pills("seats", _("Seats"), self.seat, seats),
            contents=self._contents,
        )

    def _caption(self, move: int) -> Part:
        if remarks := self.remarks_on(move):
            return part(
                "ticker", "games/replay/remark.html", words=self.words(move), remarks=remarks
            )
        return part("ticker", "games/table/ticker.html", latest=text("latest", self.words(move)))

    @cached_property
    def _contents(self) -> Part:
        replay, count = self.replay.end.game.replay, len(self.replay.record.rounds)
        rounds = [
            (_("Round %(round)d") % {"round": n}, self.link(0, round=n))
            for n in range(1, count + 1)
        ]
        landmarks = (
            (move, table.step and replay.landmark(table.step.event, table.match.state))
            for move, table in enumerate(self.tables)
        )
        named = tuple((move, name, self.link(move)) for move, name in landmarks if name)
        named += tuple(
            (each.position, f"! {each.title}", self.link(each.position)) for each in self.remarks
        )
        lines = (
            part(
                f"move-{move}",
                "games/replay/move.html",
                move=move,
                words=self.words(move),
                href=self.link(move),
                remarked=bool(self.remarks_on(move)),
            )
            for move in range(len(self.tables))
        )
        return group(
            "contents",
            "stack",
            (
                _pills("rounds", _("Rounds"), self.round, rounds),
                part("jumps", "games/replay/jumps.html", landmarks=named),
                part("moves", "games/replay/moves.html", lines),
            ),
        )


def _pills(element: str, label: str, current: int, links: list[tuple[str, str]]) -> Part:
    return part(
        element, "games/replay/links.html", label=label, current=current, links=tuple(links)
    )
