"""Looking back at a round of Boink."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.boink.rules import BoinkEvent, State
from games.boink.view import View, arrange, view_of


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
    for trick in (event.trick for event in events if event.finished):
        yield from (
            (play.seat, "boink", play == trick.winning) for play in trick.plays if play.boink
        )
