"""BOYO at a slow table, which remembers for everyone and lets nobody race."""

from collections.abc import Callable, Iterable, Iterator, Set

from msgspec.structs import replace

from games.boyo.legality import objection as rules_objection
from games.boyo.memory import Memory
from games.boyo.rule_set import RuleSet
from games.boyo.state import TAPS, THROWS, BoyoEvent, Phase, State
from games.boyo.view import View
from games.engine.moves import Move
from games.engine.options import Options
from games.engine.text import gettext_noop

SeenBy = Callable[[int], Iterable[BoyoEvent]]

FIXED: Options = {"tap_rivals": False}
WHY_FIXED: str = gettext_noop("A slow game has no taps on rivals’ cards.")
REMEMBERS = True
DELEGATION = ""

_MEMORY = gettext_noop(
    "The table remembers for everyone. It peeks at two of your cards for you, and keeps showing "
    "you every card that you have seen."
)
_NO_RACE = gettext_noop(
    "Nobody races. Clockwise from whoever discarded, the table taps each player’s matching cards "
    "that they have seen and that are worth more than 0. On your own turn you can still tap by "
    "hand."
)
_OUT_OF_TURN = gettext_noop("The table taps for you. You can tap by hand on your own turn.")


def rulings(options: Options) -> tuple[str, ...]:
    return (_MEMORY,) if RuleSet.of(options).taps == "off" else (_MEMORY, _NO_RACE, WHY_FIXED)


def table_move(state: State, seen_by: SeenBy, delegated: Set[int]) -> Move | None:
    if state.phase is Phase.PEEK:
        return _opening_move(state)
    if tap := next(_taps(state, seen_by), None):
        return tap
    return Move("reveal") if state.phase is Phase.LAST_TAPS else None


def _opening_move(state: State) -> Move:
    seat = next(seat for seat in _clockwise(state, state.first) if seat not in state.ready)
    if rules_objection(state, seat, "peek"):
        return Move("ready", seat)
    return Move(
        "peek", seat, next(s for s in state.occupied(seat) if (seat, s) not in state.peeked)
    )


def _taps(state: State, seen_by: SeenBy) -> Iterator[Move]:
    """Only what a seat has seen decides its taps, so a tap tells nobody anything more."""
    thrown = (event.move.seat for event in seen_by(state.first) if event.move.do in THROWS)
    discarder = next(thrown, None)
    rank = state.discards[-1].rank
    for seat in _clockwise(state, state.first if discarder is None else discarder):
        # Looking at the hand first changes no answer, and mostly saves going through the round.
        has_match = any(card and card.rank == rank for card in state.hands[seat])
        if has_match and not rules_objection(state, seat, "tap"):
            memory = Memory()
            for event in reversed(list(seen_by(seat))):
                memory.witness(event)
            for spot in state.occupied(seat):
                card = memory.known.get((seat, spot))
                if card and card.rank == rank and state.rules.points(card) > 0:
                    yield Move("tap", seat, spot)


def _clockwise(state: State, start: int) -> list[int]:
    return [(start + step) % len(state.hands) for step in range(len(state.hands))]


def is_table_move(state: State, move: Move, delegated: Set[int]) -> bool:
    return move.do in ("peek", "ready", "tap")


def objection(state: State, move: Move) -> str | None:
    return _OUT_OF_TURN if move.do in TAPS and move.seat != state.turn else None


def restrain(view: View) -> View:
    if view.seat == view.turn:
        return view
    barred = dict.fromkeys(filter(view.may, TAPS), _OUT_OF_TURN)
    return replace(view, objections=view.objections | barred)
