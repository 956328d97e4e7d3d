"""Looking back at a round of BOYO."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.boyo.memory import Memory
from games.boyo.rule_set import RULEBOOK
from games.boyo.state import TAPS, BoyoEvent, Phase, State
from games.boyo.view import View, view_of
from games.engine.game import Highlight
from games.engine.text import gettext_noop, sentence

UNSEEN_POINTS = 6  # A pack's average is from 5.8 to 6.5, whatever the house rules.
COMEBACK = 8  # More than swapping an average card for a good one makes up.
HOW_ESTIMATED: str = sentence(
    gettext_noop("Until the reveal, a card that this seat hadn’t seen counts %(points)d."),
    points=UNSEEN_POINTS,
)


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
    for index, event in enumerate(events):
        seat = event.move.seat
        if seat is not None and event.move.do in TAPS:
            yield index, "tap", not event.is_wrong_tap
        elif seat is not None and event.move.do == "call":
            yield index, "call", scores[seat] == min(scores)


def running_scores(state: State) -> tuple[int, ...]:
    return state.rules.scores(state.points(), state.caller)


def estimated_scores(
    states: Sequence[State], events: Sequence[BoyoEvent | None]
) -> Iterator[tuple[int, ...]]:
    memory = Memory()
    for state, event in zip(states, events, strict=True):
        if event:
            memory.witness(event)
        scores = [UNSEEN_POINTS * len(state.occupied(seat)) for seat in range(len(state.hands))]
        for (seat, _spot), card in memory.known.items():
            scores[seat] += state.rules.points(card) - UNSEEN_POINTS
        is_over = state.phase is Phase.OVER
        yield state.rules.scores(state.points() if is_over else scores, state.caller)


def highlight(event: BoyoEvent) -> Highlight | None:
    match event.move.do:
        case "call":
            return Highlight(gettext_noop("BOYO is called"), 48)
        case "blind_swap":
            return Highlight(gettext_noop("Two cards change hands"), 28)
        case "tap" | "tap_rival" if event.is_wrong_tap:
            return Highlight(gettext_noop("A TAP goes wrong"), 30)
        case "tap" if event.discarded:
            weight = 20 + RULEBOOK.points(event.discarded)  # Near enough, under any rules.
            return Highlight(gettext_noop("A card is tapped away"), weight)
        case "tap_rival":
            return Highlight(gettext_noop("A rival’s card is tapped"), 34)
    return None
