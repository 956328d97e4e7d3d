"""Boink at a live table: its timer, and when a click comes too late."""

from collections.abc import Hashable, Iterable, Sequence

from games.boink.rules import BoinkEvent, State, legal_moves
from games.boink.trick import strength
from games.boink.view import View
from games.engine.bots import Tempo
from games.engine.moves import Move
from games.engine.text import gettext_noop

TRICK_SECONDS = 1.8  # A finished trick stays at least this long.


def period(state: State) -> Hashable:
    return sum(map(len, state.hands))


def allowance(state: State, timer: int) -> float | None:
    return timer or None


def extra_time(move: Move) -> float:
    return 0


def timeout_move(state: State) -> Move:
    plays = (move for move in legal_moves(state, state.turn) if move.do == "play")
    return min(plays, key=lambda move: strength(move.card) if move.card else 0)


def forced_move(state: State) -> Move | None:
    return None


def objection(move: Move, recent: Iterable[BoinkEvent]) -> str | None:
    return None


def restrain(view: View, recent: Iterable[BoinkEvent]) -> View:
    return view


def too_late(move: Move, then: View, now: View, since: Sequence[BoinkEvent]) -> str | None:
    return gettext_noop("Too late: that turn is over.") if since else None


def pace(move: Move, view: View, tempo: Tempo) -> float:
    """One card is a small decision, but a lead waits for the last trick to be read."""
    return 0.6 * tempo.think + (0 if view.trick else TRICK_SECONDS)
