"""Boink's coach: tries every other card at each of a seat's turns."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from games.boink.bots.merits import merit_of, plain_alternative
from games.boink.bots.mistakes import classify
from games.boink.bots.notes import Notes
from games.boink.bots.search import legal_moves, simulation
from games.boink.rules import BoinkEvent
from games.boink.view import View
from games.engine.coach import Remark, Verdict, gain, random_for_move, regret
from games.engine.history import History
from games.engine.moves import Move

LEAST_COST = 0.3  # In tricks. Anything less is a matter of style.
HALF_MARK = LEAST_COST


def is_play(move: Move) -> bool:
    return True


def review(history: History[View, BoinkEvent], seed: int) -> Iterator[Verdict]:
    notes = Notes(history.opening, history.options)
    for number, seen in enumerate(history.moves):
        played, view = seen.event.move, seen.view
        if played.seat == history.seat and not seen.auto and len(legal_moves(view)) > 1:
            blank = Remark(round=history.round, move=number, kind="", cost=0, played=played)
            yield _judge(played, blank, notes, view, random_for_move(seed, number))
        notes.witness(seen.event)


def why(history: History[View, BoinkEvent], move: Move) -> Remark:
    notes, view = Notes(history.opening, history.options), history.closing
    for seen in history.moves:
        notes.witness(seen.event)
    kind = merit_of(move, legal_moves(view), notes.position(view))
    return Remark(round=history.round, move=len(history.moves), kind=kind, cost=0, better=move)


def _judge(played: Move, blank: Remark, notes: Notes, view: View, random: Random) -> Verdict:
    legal, position = legal_moves(view), notes.position(view)
    run = simulation(notes, view, random, partial(_tricks_of, position.seat))
    if found := regret(played, legal, run, LEAST_COST):
        better, cost = found
        mistake = classify(played, better, position)
        return Verdict(replace(blank, kind=mistake, cost=round(cost, 1), better=better))
    other = plain_alternative(played, legal, position)
    if other and (saved := gain(played, other, run, LEAST_COST)):
        merit = merit_of(played, legal, position)
        return Verdict(credit=replace(blank, kind=merit, cost=round(saved, 1), better=played))
    return Verdict()


def _tricks_of(seat: int, tricks: list[int]) -> float:
    return tricks[seat]
