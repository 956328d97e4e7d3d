"""Looking back at a round of BOYO."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.boyo.memory import Memory
from games.boyo.state import BoyoEvent, Phase, State
from games.boyo.view import View, view_of


def knew(state: State, seat: int, events: Sequence[BoyoEvent]) -> View:
    view, memory = view_of(state, seat), Memory()
    for event in events:
        memory.witness(event)
    remembered = frozenset(memory.known.keys() - view.faces.keys())
    return replace(view, faces=memory.known | view.faces, remembered=remembered)


def everything(state: State, seat: int) -> View:
    revealed = view_of(replace(state, phase=Phase.OVER), seat)
    return replace(view_of(state, seat), faces=revealed.faces, drawn=state.drawn)


def attempts(events: Sequence[BoyoEvent], scores: Sequence[int]) -> Iterator[tuple[int, str, bool]]:
    for event in events:
        seat = event.move.seat
        if seat is not None and event.move.do == "tap":
            yield seat, "tap", not event.is_wrong_tap
        elif seat is not None and event.move.do == "call":
            yield seat, "call", scores[seat] == min(scores)
