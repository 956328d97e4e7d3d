"""BOYO's coach: judges taps by arithmetic, and the choices of a turn by playing them out."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from games.boyo.bots.grades import AVERAGE, GRADE, POINTS, TAPPED_ON
from games.boyo.bots.judgement import Judgement
from games.boyo.bots.mistakes import Mistake, explain
from games.boyo.bots.notes import Notes
from games.boyo.bots.player import opening_move
from games.boyo.bots.search import Search
from games.boyo.cards import points
from games.boyo.legality import OPENING_PEEKS
from games.boyo.state import BoyoEvent, Place
from games.boyo.view import View
from games.engine.coach import Remark, dice_for, regret
from games.engine.history import History
from games.engine.moves import Move

LEAST_COST = 2.0  # In points. A choice that costs less is a matter of style.
LEAST_DELAY_COST = 4.0  # Not calling gives up some of a lead, but may make it safer.
PEEK_WORTH = 2.0
SHORTLIST = 6


def is_play(move: Move) -> bool:
    return move.do not in ("peek", "ready")


def review(history: History[View, BoyoEvent], seed: int) -> Iterator[Remark]:
    notes = Notes(history.opening, history.options)
    away = False
    missed: set[Place] = set()  # So that one forgotten card is one remark.
    for number, seen in enumerate(history.moves):
        view, event = seen.view, seen.event
        blank = Remark(round=history.round, move=number, kind="", cost=0)
        if event.move.seat == history.seat:
            away = seen.auto
            random = dice_for(seed, number)
            if not away and (remark := _judge(event.move, blank, notes, view, random)):
                yield replace(remark, played=event.move, cost=round(remark.cost, 1))
        for place in [] if away else _missed_taps(notes, view, event):
            if place not in missed:
                missed.add(place)
                yield _missed_tap(place, blank, notes)
        missed.difference_update(event.changed)
        notes.witness(event)


def _missed_taps(notes: Notes, view: View, event: BoyoEvent) -> list[Place]:
    """The known matches whose last chance this move takes away."""
    covers = event.discarded is not None and event.discarded.rank != view.discard.rank
    if not covers and event.move.do != "reveal":
        return []
    return notes.tappable(view, TAPPED_ON[GRADE[view.discard]])


def _missed_tap(place: Place, blank: Remark, notes: Notes) -> Remark:
    card, tap = notes.memory.known[place], Move("tap", *place)
    return replace(
        blank, kind=Mistake.MISSED_TAP, cost=points(card), better=tap, spot=tap.spot, held=card
    )


def _judge(played: Move, blank: Remark, notes: Notes, view: View, random: Random) -> Remark | None:
    if played.do == "ready" and view.may("peek"):
        cost, peek = PEEK_WORTH * (OPENING_PEEKS - len(view.faces)), opening_move(view, notes.seat)
        return replace(blank, kind=Mistake.UNUSED_PEEK, cost=cost, better=peek)
    if played.do == "tap" and played.spot is not None:
        return _judge_tap((notes.seat, played.spot), blank, notes, view)
    if played.do in ("ready", "peek", "peek_own", "peek_rival"):
        return None
    if notes.tappable(view, TAPPED_ON[GRADE[view.discard]]):
        return None  # The tap comes first, and has a remark of its own if it is missed.
    judgement = Judgement(notes, view)
    choices = list(judgement.choices())[:SHORTLIST]
    # Only placing the drawn card forfeits its peek.
    if played.do != "blind_swap" and (peek := judgement.peek()) and peek.do == "peek_own":
        choices.append(peek)
    search = Search(notes, view, random, partial(_lead, notes.seat))
    least = LEAST_DELAY_COST if played.do == "end_turn" else LEAST_COST
    if not (found := regret(played, choices, search, least)):
        return None
    better, cost = found
    return explain(replace(blank, played=played, better=better, cost=cost), judgement)


def _judge_tap(place: Place, blank: Remark, notes: Notes, view: View) -> Remark | None:
    top = view.discard
    penalty = AVERAGE if view.deck or notes.buried else 0
    card = notes.memory.known.get(place)
    if card is None:
        odds = notes.odds(place)
        weights = {grade: count * odds[grade] for grade, count in notes.pool(view).items()}
        rank = {GRADE[other] for other in GRADE if other.rank == top.rank}
        costs = (w * (-POINTS[grade] if grade in rank else penalty) for grade, w in weights.items())
        kind, cost = Mistake.BLIND_TAP, sum(costs) / sum(weights.values())
    elif card.rank != top.rank:
        kind, cost = Mistake.WRONG_TAP, penalty
    else:
        kind, cost = Mistake.GOOD_CARD_TAPPED, -points(card)
    remark = replace(blank, kind=kind, cost=cost, card=top, spot=place[1], held=card)
    return remark if cost >= 1 else None


def _lead(seat: int, totals: list[int]) -> float:
    mine = totals.pop(seat)
    return min(totals) - mine
