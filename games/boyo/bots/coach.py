"""BOYO's coach: judges taps by arithmetic, and the choices of a turn by playing them out."""

from collections.abc import Iterator
from functools import partial
from random import Random

from games.boyo.bots.grades import AVERAGE, GRADE, POINTS, TAPPED_ON
from games.boyo.bots.judgement import Judgement
from games.boyo.bots.notes import Notes
from games.boyo.bots.player import opening_move
from games.boyo.bots.search import Search
from games.boyo.bots.wording import Finding, describe, explain, spot_name
from games.boyo.cards import points
from games.boyo.legality import OPENING_PEEKS
from games.boyo.state import BoyoEvent, Place
from games.boyo.view import View
from games.engine.board import Names
from games.engine.coach import Remark, dice_for, regret
from games.engine.history import History
from games.engine.moves import Move

__all__ = ["describe", "review"]

LEAST_COST = 2.0  # In points. A choice that costs less is a matter of style.
LEAST_DELAY_COST = 4.0  # Not calling gives up some of a lead, but may make it safer.
PEEK_WORTH = 2.0
SHORTLIST = 6


def review(history: History[View, BoyoEvent], seed: int) -> Iterator[Remark]:
    notes = Notes(history.opening, history.options)
    # A remark is kept for good, so it holds no name that its owner might later change or erase.
    names = Names(tuple(f"seat {s + 1}" for s in range(len(history.opening.spots))), history.seat)
    away = False
    missed: set[Place] = set()  # So that one forgotten card is one remark.
    for number, sight in enumerate(history.sights):
        view, event = sight.view, sight.event
        findings = []
        if event.move.seat == history.seat:
            away = sight.auto
            if not away and (finding := _judge(event.move, notes, view, dice_for(seed, number))):
                findings.append(finding)
        for place in [] if away else _missed_taps(notes, view, event):
            if place not in missed:
                missed.add(place)
                findings.append(_missed_tap(notes, place))
        for finding in findings:
            yield Remark(
                round=history.round,
                move=number,
                title=finding.title,
                cost=round(finding.cost, 1),
                unit="points",
                better=describe(finding.better, names) if finding.better else "Don’t tap",
                reason=finding.reason,
            )
        missed.difference_update(event.changed)
        notes.witness(event)


def _missed_taps(notes: Notes, view: View, event: BoyoEvent) -> list[Place]:
    """The known matches whose last chance this move takes away."""
    covers = event.discarded is not None and event.discarded.rank != view.discard.rank
    if not covers and event.move.do != "reveal":
        return []
    return notes.tappable(view, TAPPED_ON[GRADE[view.discard]])


def _missed_tap(notes: Notes, place: Place) -> Finding:
    card = notes.memory.known[place]
    reason = (
        f"You had seen the {card.rank_name} in {spot_name(place[1])}, and could have tapped it."
    )
    return Finding("Missed tap", reason, Move("tap", *place), points(card))


def _judge(played: Move, notes: Notes, view: View, random: Random) -> Finding | None:
    if played.do == "ready" and view.may("peek"):
        reason = "You could have looked at another of your cards for nothing."
        cost = PEEK_WORTH * (OPENING_PEEKS - len(view.faces))
        return Finding("Unused peek", reason, opening_move(view, notes.seat), cost)
    if played.do == "tap" and played.spot is not None:
        return _judge_tap((notes.seat, played.spot), notes, view)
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
    found = regret(played, choices, search, least)
    return Finding(*explain(played, found[0], judgement), *found) if found else None


def _judge_tap(place: Place, notes: Notes, view: View) -> Finding | None:
    spot, top = spot_name(place[1]), view.discard
    penalty = AVERAGE if view.deck or notes.buried else 0
    card = notes.memory.known.get(place)
    if card is None:
        odds = notes.odds(place)
        weights = {grade: count * odds[grade] for grade, count in notes.pool(view).items()}
        rank = {GRADE[other] for other in GRADE if other.rank == top.rank}
        costs = (w * (-POINTS[grade] if grade in rank else penalty) for grade, w in weights.items())
        title, cost = "Blind tap", sum(costs) / sum(weights.values())
        reason = f"You had not seen the card in {spot}, so a penalty was likelier than a match."
    elif card.rank != top.rank:
        title, cost = "Wrong tap", penalty
        reason = f"You had seen the {card.rank_name} in {spot}, and the discard was {top.a_rank}."
    else:
        title, cost = "Good card tapped", -points(card)
        reason = f"The {card.name} in {spot} was taking points off your total."
    return Finding(title, reason, None, cost) if cost >= 1 else None


def _lead(seat: int, totals: list[int]) -> float:
    mine = totals.pop(seat)
    return min(totals) - mine
