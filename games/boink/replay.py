"""Looking back at a round of Boink."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.boink.rules import BoinkEvent, State
from games.boink.view import View, arrange, view_of
from games.engine.game import Highlight
from games.engine.text import gettext_noop

HOW_ESTIMATED = ""  # Everyone sees who takes each trick.
COMEBACK = 2  # Whoever loses the first trick is one behind.


def knew(state: State, seat: int, events: Sequence[BoinkEvent]) -> View:
    """Beyond its own hand, a seat has seen what each rival has played."""
    plays = [event.trick.plays[-1] for event in events]
    seats = range(len(state.hands))
    played = tuple(arrange(play.card for play in plays if play.seat == who) for who in seats)
    return replace(view_of(state, seat), shown=played, shown_are_played=True)


def everything(state: State, seat: int) -> View:
    return replace(view_of(state, seat), shown=tuple(map(arrange, state.hands)))


def attempts(
    events: Sequence[BoinkEvent], scores: Sequence[int]
) -> Iterator[tuple[int, str, bool]]:
    for last, event in enumerate(events):
        plays = event.trick.plays if event.finished else ()
        for index, play in enumerate(plays, start=last + 1 - len(plays)):
            if play.boink:
                yield index, "boink", play == event.trick.winning


def running_scores(state: State) -> tuple[int, ...]:
    return state.tricks


def estimated_scores(
    states: Sequence[State], events: Sequence[BoinkEvent | None]
) -> Iterator[tuple[int, ...]]:
    return map(running_scores, states)


def highlight(event: BoinkEvent) -> Highlight | None:
    *earlier, play = event.trick.plays
    if event.overtaken is not None:
        return Highlight(gettext_noop("A Boink is overtaken"), 45)
    if not play.boink:
        return None
    if any(each.boink for each in earlier):
        return Highlight(gettext_noop("A second Boink lands"), 40)
    return Highlight(gettext_noop("A Boink lands"), 28)
