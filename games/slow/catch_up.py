"""What a player has missed, drawn as the screens that their own seat would have shown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine.playback import STEP_SECONDS
from games.engine.table import Table
from games.language import translate
from games.rooms.screens.result import result
from games.rooms.screens.table import play_regions
from games.rooms.screens.viewer import Viewer
from games.rooms.services.chat import QUICK_PHRASES
from games.screens.board import Cue
from games.screens.cues import cue_for
from games.screens.regions import Screen, changes, region

MOST_STEPS = 40
MOVE_MS, SCORES_MS = 700, 3000
LONGEST_MS = 14_000  # For all the moves together, which go faster if there are many.
_NO_LAYOUT = region("")  # The page has its own already.


class Step(NamedTuple):
    fragments: SafeString
    flights: str
    ms: int


class Scores(NamedTuple):
    round: int
    rows: list[tuple[str, int, int]]  # A name, its score for the round, and its total.


def steps(viewer: Viewer, tables: Sequence[Table]) -> list[Step]:
    """`tables` begins with the one that they saw last."""
    start, *later = tables
    shown = [(each, cue) for each in later if (cue := _cue(viewer, each))]
    if not shown:
        return []
    if len(shown) > MOST_STEPS:
        start, shown = shown[-MOST_STEPS - 1][0], shown[-MOST_STEPS:]
    move_ms, drawn, old = min(MOVE_MS, LONGEST_MS // len(shown)), [], None
    for table, cue in [(start, Cue("")), *shown]:
        new = _screen(viewer, table)
        blank = Screen(_NO_LAYOUT, dict.fromkeys(new.regions, _NO_LAYOUT))
        flights = ",".join(" ".join(flight) for flight in cue.flights)
        ms = SCORES_MS if _ends_round(table) and table is not start else move_ms
        drawn.append(Step(SafeString("".join(changes(old or blank, new))), flights, ms))
        old = new
    return drawn


def _cue(viewer: Viewer, table: Table) -> Cue | None:
    """Only moves that can be seen or heard are worth a step."""
    cue = cue_for(table, viewer.names) if table.step else None
    return cue if cue and cue.sound else None


def _ends_round(table: Table) -> bool:
    return bool(table.step) and not table.match.in_round and not table.over


def _screen(viewer: Viewer, table: Table) -> Screen:
    then = replace(viewer, table=table, now=table.entry.at + STEP_SECONDS)
    regions, board = play_regions(then, table)
    del regions["actions"]
    regions |= {
        "prompt": region(
            "rooms/play.html#prompt", words=_("Since your last visit"), paused=False, yours=False
        ),
        "timer": region("rooms/play.html#timer", deadline=None, left=None, total=None),
        "result": region("rooms/play.html#no_result"),
    }
    if _ends_round(table):
        untimed = replace(table, entry=replace(table.entry, deadline=None), stand_ins=frozenset())
        regions["result"] = result(then, untimed, board)
    return Screen(_NO_LAYOUT, regions)


def scores(viewer: Viewer, tables: Sequence[Table]) -> list[Scores]:
    """Of the rounds that have ended since. The last of a match is on its result."""
    return [
        Scores(
            len(each.match.scores),
            list(zip(viewer.room.names, each.match.scores[-1], each.match.totals, strict=True)),
        )
        for each in filter(_ends_round, tables[1:])
    ]


def chat(viewer: Viewer, after: int) -> Iterator[tuple[str, str]]:
    """Who said what, of the lines that the room's own chat would show them."""
    said = viewer.room.chat
    unheard = (viewer.user_id, *said.ignored.get(viewer.user_id, ()))
    for line in said.lines:
        if line.id <= after:
            continue
        if line.user_id is None:
            yield _("Moderator"), line.text
        elif said.is_on and line.user_id not in unheard:
            yield line.author, translate(line.text) if line.text in QUICK_PHRASES else line.text
