"""What goes to a page: a header for its script, then out-of-band HTMX fragments, one to a line."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from games import clock
from games.engine.moves import Move
from games.screens.board import Cue


def frame(
    fragments: Iterable[str],
    cues: Iterable[Cue],
    seen: int,
    now: float,
    played: Sequence[Move] | None = (),
) -> str:
    """`played` is from `cues.played_since`."""
    data = f'data-seen="{seen}" data-now="{now:.1f}"'
    if played is None or played:
        moves = None if played is None else [move.as_json() for move in played]
        data += f' data-played="{escape(json.dumps(moves))}"'
    told = "".join([_cue(cue, clock.get_clock().speed) for cue in cues])
    return "\n".join((f"<header {data}>{told}</header>", *fragments))


def refusal(reason: str) -> str:
    return f"<header data-refused>{escape(reason)}</header>"


@lru_cache(maxsize=16)  # All but the mover are usually told the same.
def _cue(cue: Cue, speed: float) -> str:
    values = {
        "sound": cue.sound,
        "shout": cue.shout,
        "shouter": "" if cue.shouter is None else str(cue.shouter),
        "fly": ",".join(" ".join(flight) for flight in cue.flights),
        "hold": str(round(1000 * cue.hold / speed) or ""),
    }
    data = "".join(f' data-{name}="{escape(value)}"' for name, value in values.items() if value)
    return f"<p{data}>{escape(cue.text)}</p>"
