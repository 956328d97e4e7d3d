"""Boink's coach: tries every other card at each of a seat's turns."""

from collections.abc import Iterator
from functools import partial

from games.boink.bots.mistakes import classify
from games.boink.bots.notes import Notes
from games.boink.bots.search import legal_moves, simulation
from games.boink.rules import BoinkEvent
from games.boink.view import View
from games.engine.coach import Remark, dice_for, regret
from games.engine.history import History
from games.engine.moves import Move

LEAST_COST = 0.3  # In tricks. Anything less is a matter of style.


def is_play(move: Move) -> bool:
    return True


def review(history: History[View, BoinkEvent], seed: int) -> Iterator[Remark]:
    notes = Notes(history.opening, history.options)
    for number, seen in enumerate(history.moves):
        played, view = seen.event.move, seen.view
        if played.seat == history.seat and not seen.auto:
            run = simulation(notes, view, dice_for(seed, number), partial(_tricks_of, history.seat))
            if found := regret(played, legal_moves(view), run, LEAST_COST):
                better, cost = found
                yield Remark(
                    round=history.round,
                    move=number,
                    kind=classify(played, better, notes.position(view)),
                    cost=round(cost, 1),
                    played=played,
                    better=better,
                )
        notes.witness(seen.event)


def _tricks_of(seat: int, tricks: list[int]) -> float:
    return tricks[seat]
