"""Boink's coach: tries every other card at each of a seat's turns, and words what it finds."""

from collections.abc import Iterator
from functools import partial

from games.boink.bots.masks import ABOVE, BIT, RANK
from games.boink.bots.notes import Notes
from games.boink.bots.position import Position
from games.boink.bots.search import legal_moves, trial
from games.boink.rules import BoinkEvent
from games.boink.view import View
from games.engine.board import Names
from games.engine.coach import Remark, dice_for, regret
from games.engine.history import History
from games.engine.moves import Move

LEAST_COST = 0.3  # In tricks. Anything less is a matter of style.


def describe(move: Move, names: Names) -> str:
    return _advice(move)


def review(history: History[View, BoinkEvent], seed: int) -> Iterator[Remark]:
    notes = Notes(history.opening, history.options)
    for number, sight in enumerate(history.sights):
        played, view = sight.event.move, sight.view
        if played.seat == history.seat and not sight.auto:
            run = trial(notes, view, dice_for(seed, number), partial(_tricks_of, history.seat))
            if found := regret(played, legal_moves(view), run, LEAST_COST):
                better, cost = found
                title, reason = _explain(played, better, notes.position(view))
                yield Remark(
                    round=history.round,
                    move=number,
                    title=title,
                    cost=round(cost, 1),
                    unit="tricks",
                    better=_advice(better),
                    reason=reason,
                )
        notes.witness(sight.event)


def _tricks_of(seat: int, tricks: list[int]) -> float:
    return tricks[seat]


def _advice(move: Move) -> str:
    assert move.card
    return f"{'Boink with' if move.do == 'boink' else 'Play'} the {move.card.name}"


def _explain(played: Move, better: Move, position: Position) -> tuple[str, str]:
    """A title, and the reason."""
    assert played.card
    assert better.card
    yours, other = f"the {played.card.name}", f"the {better.card.name}"
    last = not position.waiting
    if _goes_ahead(better, position) and not _goes_ahead(played, position):
        if better.do == "boink":
            fate = "taken the trick" if last else "had a good chance of the trick"
            return "Missed Boink", f"You had a token, and a Boink with {other} would have {fate}."
        fate = "taken the trick" if last else "put you ahead in the trick"
        return "Missed trick", f"You held {other}, which would have {fate}."
    if played.do == "boink" and better.do == "play":
        if not last and position.out & ABOVE[position.high]:
            return "Risky Boink", "A higher card of the suit led was still out to overtake it."
        return "Token spent too soon", f"The token and {yours} were worth more in a later trick."
    threat = _goes_ahead(played, position) and _threat_to(played, position)
    if threat and _goes_ahead(better, position) and not _threat_to(better, position):
        return "Exposed card", f"A rival could still {threat} {yours}, but not {other}."
    if threat and BIT[played.card] > BIT[better.card]:
        return "Exposed card", f"A rival could still {threat} {yours}, so it was worth keeping."
    if not position.high:
        return "Weak lead", f"With the cards still out, {other} was a better lead than {yours}."
    return "Wasted card", f"You could have spared {other}, and kept {yours} for a later trick."


def _goes_ahead(move: Move, position: Position) -> bool:
    assert move.card
    return move.do == "boink" or not position.high or bool(BIT[move.card] & ABOVE[position.high])


def _threat_to(move: Move, position: Position) -> str | None:
    assert move.card
    card = BIT[move.card]
    if move.do == "play" and position.waiting and position.out & ABOVE[card]:
        return "beat"
    armed = any(position.tokens[seat] for seat in position.waiting)
    return "Boink" if armed and position.out & RANK[card] else None
