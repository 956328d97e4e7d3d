"""Boink at a slow table. It plays as ever, but a player can leave forced cards to the table."""

from collections.abc import Callable, Iterable, Set

from games.boink.rules import BoinkEvent, State, legal_moves
from games.boink.view import View
from games.engine.moves import Move
from games.engine.options import Options
from games.engine.text import gettext_noop

FIXED: Options = {}
WHY_FIXED = ""
REMEMBERS = False
DELEGATION: str = gettext_noop("Play my only legal card for me")


def rulings(options: Options) -> tuple[str, ...]:
    return (gettext_noop("In the menu, you can let the table play your only legal card."),)


def table_move(
    state: State, seen_by: Callable[[int], Iterable[BoinkEvent]], delegated: Set[int]
) -> Move | None:
    return _only_move(state, delegated)


def _only_move(state: State, delegated: Set[int]) -> Move | None:
    moves = legal_moves(state, state.turn) if state.turn in delegated else []
    return moves[0] if len(moves) == 1 else None


def is_table_move(state: State, move: Move, delegated: Set[int]) -> bool:
    return move == _only_move(state, delegated)


def objection(state: State, move: Move) -> str | None:
    return None


def restrain(view: View) -> View:
    return view
