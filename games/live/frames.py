"""What goes down a socket: out-of-band HTMX fragments for the parts that changed."""

from itertools import islice

from django.utils.html import format_html, format_html_join

from games import clock
from games.engine.board import Cue
from games.engine.parts import Change, Part, changes
from games.engine.table import Act, Table
from games.live.rendering import render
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
}


def update(look: Look, old: Part | None, new: Part, shown: tuple[int | None, int]) -> str:
    """The frame that takes a browser from `old`, which showed this match and entry, to `new`."""
    edits: list[Change] = list(changes(old, new)) if old else [("morph", new, None)]
    match_id, number = shown
    table = look.table
    if not edits and (table is None or table.number == number):
        return ""
    cues = _cues(look, table, number if match_id == look.room.match_id else None) if table else []
    return _header(look, cues) + "".join(_fragment(*edit) for edit in edits)


def refusal(reason: str) -> str:
    return format_html("<header data-refused>{}</header>", reason)


def _header(look: Look, cues: list[Cue]) -> str:
    """Read by the page's script, and never put in the document."""
    return format_html(
        '<header data-seen="{}" data-now="{}">{}</header>',
        look.table.number if look.table else 0,
        f"{look.now:.2f}",
        format_html_join("", "<p{}>{}</p>", ((_attributes(cue), cue.text) for cue in cues)),
    )


def _attributes(cue: Cue) -> str:
    values = {
        "sound": cue.sound,
        "fly": ",".join(" ".join(flight) for flight in cue.flights),
        "hold": round(1000 * cue.hold / clock.get_clock().speed),
    }
    return format_html_join("", ' data-{}="{}"', (pair for pair in values.items() if pair[1]))


def _cues(look: Look, table: Table, since: int | None) -> list[Cue]:
    if since is None:
        # Whoever has just arrived gets the position, not its past. A fresh deal is still news.
        since = 0 if table.entry.move.do == Act.DEAL else table.number
    recent = list(islice(table.since(since), MOST_CUES))
    return [cue for each in reversed(recent) if (cue := _cue(look, each))]


def _cue(look: Look, table: Table) -> Cue | None:
    move, names = table.entry.move, look.names
    if table.step:
        return table.game.artist.cue(table.witnessed(look.seat), names)
    if move.do == Act.DEAL:
        return Cue(f"Round {len(table.match.shuffles)} is dealt", "deal")
    if words := _ACT_WORDS.get(Act(move.do)):
        whom = "" if move.seat is None else names.whom(move.seat)
        return Cue(words.format(who=names.who(move.seat), whom=whom), "notice")
    return None


def _fragment(how: str, part: Part, item: Part | None) -> str:
    if how == "delete":
        return f'<i id="{part.id}" hx-swap-oob="delete"></i>'
    # Under idiomorph's extension, `beforeend` adds the element itself rather than its children.
    swap = f"beforeend:#{part.id}" if item else how
    return render(item or part).replace(' id="', f' hx-swap-oob="{swap}" id="', 1)
