"""What goes down a socket: out-of-band HTMX fragments for the parts that changed."""

from collections.abc import Iterable
from html import escape
from itertools import islice

from games import clock
from games.engine.acts import Act
from games.engine.board import Cue, Names
from games.engine.parts import Change, Part, changes
from games.engine.table import Table
from games.live.rendering import fragment
from games.live.screens import Look

MOST_CUES = 12

_ACT_WORDS = {
    Act.PAUSE: "The match is paused",
    Act.RESUME: "The match goes on",
    Act.STAND_IN: "A bot is standing in for {whom}",
    Act.LEAVE: "{who} left, and a bot is standing in",
    Act.BACK: "{who} came back",
    Act.HAND_OVER: "The host gave a seat to {whom}",
    Act.CLOSE: "The match was ended",
    Act.VOID: "A moderator stepped in, so this match is no longer rated",
    Act.WALKOVER: "Everyone else has walked out",
}


def update(look: Look, old: Part | None, new: Part, shown: tuple[int | None, int]) -> str:
    """The frame that takes a browser from `old`, which showed this match and entry, to `new`."""
    edits = list(changes(old, new)) if old else [Change(None, new)]
    match_id, number = shown
    table = look.table
    if not edits and (table is None or table.number == number):
        return ""
    cues = _cues(look, table, number if match_id == look.room.match_id else None) if table else []
    return frame(edits, cues, table.number if table else 0, look.now)


def refusal(reason: str) -> str:
    return f"<header data-refused>{escape(reason)}</header>"


def frame(edits: Iterable[Change], cues: Iterable[Cue], seen: int, now: float) -> str:
    """Fragments, after a header that the page's script reads and never puts in the document."""
    header = f'<header data-seen="{seen}" data-now="{now:.1f}">{"".join(map(_cue, cues))}</header>'
    return header + "".join(map(fragment, edits))


def _cue(cue: Cue) -> str:
    values = {
        "sound": cue.sound,
        "shout": cue.shout,
        "fly": ",".join(" ".join(flight) for flight in cue.flights),
        "hold": str(round(1000 * cue.hold / clock.get_clock().speed) or ""),
    }
    data = "".join(f' data-{name}="{escape(value)}"' for name, value in values.items() if value)
    return f"<p{data}>{escape(cue.text)}</p>"


def _cues(look: Look, table: Table, since: int | None) -> list[Cue]:
    if since is None:
        # Whoever has just arrived gets the position, not its past. A fresh deal is still news.
        since = 0 if table.entry.move.do == Act.DEAL else table.number
    recent = list(islice(table.since(since), MOST_CUES))
    return [cue for each in reversed(recent) if (cue := cue_for(each, look.names))]


def cue_for(table: Table, names: Names) -> Cue | None:
    """How the table's latest entry is announced to one viewer."""
    move = table.entry.move
    if table.step:
        return table.game.artist.cue(table.witnessed(names.viewer), names)
    if move.do == Act.DEAL:
        return Cue(f"Round {len(table.match.shuffles)} is dealt", "deal")
    if words := _ACT_WORDS.get(Act(move.do)):
        whom = "" if move.seat is None else names.whom(move.seat)
        return Cue(words.format(who=names.who(move.seat), whom=whom), "notice")
    return None
