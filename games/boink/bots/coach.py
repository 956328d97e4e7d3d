"""Boink's coach: tries every other card at each of a seat's turns."""

from collections.abc import Iterator
from math import sqrt
from operator import add, itemgetter

from msgspec.structs import replace

from games.boink.bots.masks import BIT
from games.boink.bots.mistakes import classify, merit_of
from games.boink.bots.notes import Notes
from games.boink.bots.policy import CAREFUL
from games.boink.bots.reasons import Reasons, Why
from games.boink.bots.search import legal_moves, simulation
from games.boink.rules import BoinkEvent
from games.boink.view import View
from games.engine.coach import Reason, Remark, Verdict, random_for_move
from games.engine.comparison import Comparison, Measure, Result, chance_of_winning
from games.engine.history import History, totals_of
from games.engine.moves import Move

HALF_MARK = 0.3  # In tricks.
LEAST_SEVERITY = 1.0  # Anything less is a matter of style.
ROUND_SPREAD = 1.4  # How far a round may shift a seat's tricks.

BoinkHistory = History[View, BoinkEvent]


def is_play(move: Move) -> bool:
    return True


def review(history: BoinkHistory, seed: int) -> Iterator[Verdict]:
    notes, measure = Notes(history.opening, history.options), _measure_of(history)
    for number, seen in enumerate(history.moves):
        played, view = seen.event.move, seen.view
        if played.seat == history.seat and not seen.auto and len(legal_moves(view)) > 1:
            position = notes.position(view)
            yield _judge(
                Remark(round=history.round, move=number, played=played),
                position.sound_move(CAREFUL),
                Reasons(position, view, history.moves[:number]),
                Comparison(simulation(notes, view, random_for_move(seed, number), tuple), measure),
            )
        notes.witness(seen.event)


def why(history: BoinkHistory, move: Move) -> Reason:
    notes = Notes(history.opening, history.options)
    for seen in history.moves:
        notes.witness(seen.event)
    return Reasons(notes.position(history.closing), history.closing, history.moves).why(move)


def _measure_of(history: BoinkHistory) -> Measure:
    before = totals_of(history.scores, len(history.opening.tricks))
    drift = ROUND_SPREAD * sqrt(int(history.options["rounds"]) - len(history.scores) - 1)

    def chance(result: Result) -> float:
        return chance_of_winning(history.seat, list(map(add, before, result)), drift)

    return Measure(chance, itemgetter(history.seat), HALF_MARK)


def _judge(remark: Remark, plain: Move, reasons: Reasons, comparison: Comparison) -> Verdict:
    played = remark.played
    assert played
    if found := comparison.regret(played, [plain, *reasons.legal], LEAST_SEVERITY):
        better, gap = found
        reason = reasons.why_not(played, better)
        kind = classify(played, better, reason, reasons)
        return Verdict(
            gap.on(replace(remark, kind=kind, better=better, reason=reason)), gap.severity
        )
    reason = reasons.why(played)
    other = _plain_alternative(played, reason, reasons) if reason.kind else None
    if other and (gain := comparison.gain(played, other)):
        merit = merit_of(played, reason, reasons)
        return Verdict(credit=gain.on(replace(remark, kind=merit, reason=reason)))
    return Verdict()


def _plain_alternative(move: Move, reason: Reason, reasons: Reasons) -> Move | None:
    """The obvious move to compare with: the highest winning card, or else the lowest card."""
    others = sorted((other for other in reasons.legal if other != move), key=_bit)
    if reason.kind == Why.LOW_LEAD or not reasons.goes_ahead(move):
        return next(filter(reasons.goes_ahead, reversed(others)), None)
    return next((other for other in others if other.do == "play"), None)


def _bit(move: Move) -> int:
    assert move.card
    return BIT[move.card]
