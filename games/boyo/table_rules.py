"""BOYO at a live table: its timers, its limits, and when a click comes too late."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile

from msgspec.structs import replace

from games.boyo.legality import ALREADY_TAPPED
from games.boyo.legality import objection as rules_objection
from games.boyo.rule_set import POWERS
from games.boyo.rules import waiting_for
from games.boyo.state import TAPS, THROWS, BoyoEvent, Phase, State
from games.boyo.view import View
from games.engine.bots import Tempo
from games.engine.moves import Move
from games.engine.text import gettext_noop

PEEK_SECONDS = 4
LAST_TAPS_SECONDS = 3
POWER_SECONDS = 10
MAX_WRONG_TAPS = 3
MAX_LAPS = 30

# End, draw and throw add up, so a discard lies open to people's taps for about three seconds.
_ROUTINE = {"peek": 0.7, "ready": 0.7, "end_turn": 0.8, "draw": 0.9}
_RIVAL_TAP_DELAY = 1.7  # It takes a person three presses, and not two.
_SLOWEST_TAP = 2.3


def period(state: State) -> Hashable:
    return state.phase is Phase.PEEK, state.turns


def allowance(state: State, timer: int) -> float | None:
    if state.phase is Phase.LAST_TAPS:
        return 0 if state.rules.taps == "off" else LAST_TAPS_SECONDS
    if not timer:
        return None
    return 2 * timer if state.phase is Phase.PEEK else timer


def extra_time(move: Move) -> float:
    return POWER_SECONDS if move.do in POWERS else 0


def timeout_move(state: State) -> Move:
    seat = next(iter(waiting_for(state)), None)
    harmless = ("ready", "draw", "discard", "end_turn", "reveal")
    return next(Move(do, seat) for do in harmless if rules_objection(state, seat, do) is None)


def forced_move(state: State) -> Move | None:
    """So that every round ends, the table calls for whoever is on turn after 30 laps."""
    overdue = state.turns >= MAX_LAPS * len(state.hands)
    if overdue and rules_objection(state, state.turn, "call") is None:
        return Move("call", state.turn)
    return None


def objection(move: Move, recent: Iterable[BoyoEvent]) -> str | None:
    """Limit wrong taps between turns' discards, so that nobody can drain the deck."""
    if move.do not in TAPS:
        return None
    events = takewhile(lambda event: event.move.do not in THROWS, recent)
    wrong = sum(event.is_wrong_tap and event.move.seat == move.seat for event in events)
    if wrong >= MAX_WRONG_TAPS:
        return gettext_noop("Three wrong taps: wait for the next discard.")
    return None


def restrain(view: View, recent: Iterable[BoyoEvent]) -> View:
    reason = view.may("tap") and objection(Move("tap", view.seat), recent)
    if not reason:
        return view
    return replace(view, objections=view.objections | dict.fromkeys(filter(view.may, TAPS), reason))


def too_late(move: Move, then: View, now: View, since: Sequence[BoyoEvent]) -> str | None:
    if move.do in TAPS:
        if now.rules.taps == "first" and any(event.is_right_tap for event in since):
            return ALREADY_TAPPED
        if then.discard.rank != now.discard.rank:
            return gettext_noop("Too late: the discard has changed. No penalty.")
    elif then.turns != now.turns:
        return gettext_noop("Too late: that turn is over.")
    if move.do == "take" and then.discard != now.discard:
        return gettext_noop("Too late: the discard has changed.")
    aims = {(move.seat, move.spot), (move.rival, move.rival_spot)}
    if any(aims.intersection(event.changed) for event in since):
        return gettext_noop("Too late: the card in that spot has moved. Choose again.")
    return None


def pace(move: Move, view: View, tempo: Tempo) -> float:
    if move.do == "tap_rival":
        return min(tempo.tap * _RIVAL_TAP_DELAY, _SLOWEST_TAP)
    if move.do == "tap":
        return tempo.tap
    if move.do == "take":
        return _ROUTINE["draw"] + tempo.think
    return _ROUTINE.get(move.do, tempo.think)
