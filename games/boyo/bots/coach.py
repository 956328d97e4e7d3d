"""BOYO's coach: judges taps by arithmetic, and the choices of a turn by playing them out."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from games.boyo.bots.grades import GRADE
from games.boyo.bots.judgement import Judgement
from games.boyo.bots.mistakes import Mistake, explain
from games.boyo.bots.notes import Notes
from games.boyo.bots.outlook import lead_of
from games.boyo.bots.player import opening_move
from games.boyo.bots.search import Search
from games.boyo.bots.taps import gifts, sure_taps
from games.boyo.legality import OPENING_PEEKS
from games.boyo.state import TAPS, BoyoEvent, Place
from games.boyo.view import View
from games.engine.coach import Remark, dice_for, regret
from games.engine.history import History
from games.engine.moves import Move

LEAST_COST = 2.0  # In points. A choice that costs less is a matter of style.
LEAST_DELAY_COST = 4.0  # Not calling gives up some of a lead, but may make it safer.
LEAST_TAP_COST = 1.0
PEEK_WORTH = 2.0
SHORTLIST = 6


def is_play(move: Move) -> bool:
    return move.do not in ("peek", "ready")


def review(history: History[View, BoyoEvent], seed: int) -> Iterator[Remark]:
    notes = Notes(history.opening)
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
        for tap, gain in ({} if away else _missed_taps(notes, view, event)).items():
            if _aim(tap) not in missed:
                missed.add(_aim(tap))
                yield _missed_tap(tap, gain, blank, notes)
        missed.difference_update(event.changed)
        notes.witness(event)


def _aim(tap: Move) -> Place:
    """The card that a tap of either kind says is a match."""
    seat, spot = (tap.seat, tap.spot) if tap.rival is None else (tap.rival, tap.rival_spot)
    assert seat is not None
    assert spot is not None
    return seat, spot


def _missed_taps(notes: Notes, view: View, event: BoyoEvent) -> dict[Move, float]:
    """The known matches whose last chance this move takes away. To lose a race is no mistake."""
    covers = event.discarded is not None and event.discarded.rank != view.discard.rank
    locks = view.rules.lock_caller and event.move == Move("call", notes.seat)
    if not (covers or locks or event.move.do == "reveal"):
        return {}
    taps = [(tap, gain) for tap, gain in sure_taps(notes, view).items() if gain >= LEAST_TAP_COST]
    return dict(taps[:1] if view.rules.taps == "first" else taps)


def _missed_tap(tap: Move, gain: float, blank: Remark, notes: Notes) -> Remark:
    kind = Mistake.MISSED_TAP if tap.do == "tap" else Mistake.MISSED_RIVAL_TAP
    return _about_tap(tap, replace(blank, kind=kind, cost=round(gain, 1), better=tap), notes)


def _about_tap(tap: Move, remark: Remark, notes: Notes) -> Remark:
    assert tap.spot is not None
    known = notes.memory.known
    remark = replace(remark, spot=tap.spot, held=known.get((notes.seat, tap.spot)))
    if tap.do == "tap":
        return remark
    theirs = known.get(_aim(tap))
    return replace(remark, rival=tap.rival, rival_spot=tap.rival_spot, rival_card=theirs)


def _judge(played: Move, blank: Remark, notes: Notes, view: View, random: Random) -> Remark | None:
    if played.do == "ready" and view.may("peek"):
        cost, peek = PEEK_WORTH * (OPENING_PEEKS - len(view.faces)), opening_move(view, notes.seat)
        return replace(blank, kind=Mistake.UNUSED_PEEK, cost=cost, better=peek)
    if played.do in TAPS:
        judge = _judge_tap if played.do == "tap" else _judge_rival_tap
        remark = judge(played, replace(blank, card=view.discard), notes, view)
        return remark if remark.cost >= LEAST_TAP_COST else None
    if played.do in ("ready", "peek", "peek_own", "peek_rival"):
        return None
    if sure_taps(notes, view):
        return None  # The tap comes first, and has a remark of its own if it is missed.
    judgement = Judgement(notes, view)
    choices = [move for move in judgement.choices() if move.do != "peek_rival"][:SHORTLIST]
    # Only placing the drawn card forfeits its peek.
    if played.do != "blind_swap" and (peek := judgement.free_peek()) and peek.do == "peek_own":
        choices.append(peek)
    search = Search(notes, view, random, partial(lead_of, notes.seat))
    least = LEAST_DELAY_COST if played.do == "end_turn" else LEAST_COST
    if not (found := regret(played, choices, search, least)):
        return None
    better, cost = found
    return explain(replace(blank, played=played, better=better, cost=cost), judgement)


def _judge_tap(tap: Move, blank: Remark, notes: Notes, view: View) -> Remark:
    points, card = notes.grading.points, notes.memory.known.get(_aim(tap))
    if card is None:
        kind, cost = Mistake.BLIND_TAP, _gamble(_aim(tap), points.__getitem__, notes, view)
    elif card.rank != view.discard.rank:
        kind, cost = Mistake.WRONG_TAP, _penalty(notes, view)
    else:
        kind, cost = Mistake.GOOD_CARD_TAPPED, -points[GRADE[card]]
    return _about_tap(tap, replace(blank, kind=kind, cost=cost), notes)


def _judge_rival_tap(tap: Move, blank: Remark, notes: Notes, view: View) -> Remark:
    gains, card = gifts(notes, view, _aim(tap)), notes.memory.known.get(_aim(tap))
    if card is None:
        kind, cost = Mistake.BLIND_RIVAL_TAP, _gamble(_aim(tap), lambda _: gains[tap], notes, view)
    elif card.rank != view.discard.rank:
        kind, cost = Mistake.WRONG_RIVAL_TAP, _penalty(notes, view)
    else:
        best = max(gains, key=gains.__getitem__)
        blank = replace(blank, better=best if gains[best] > 0 else None)
        kind, cost = Mistake.POOR_GIFT, max(0, gains[best]) - gains[tap]
        cost = cost if cost >= LEAST_COST else 0
    return _about_tap(tap, replace(blank, kind=kind, cost=cost), notes)


def _gamble(place: Place, gain: Callable[[int], float], notes: Notes, view: View) -> float:
    """What tapping an unseen card costs on average, given what a match of each grade gains."""
    odds, penalty = notes.odds(place), _penalty(notes, view)
    weights = {grade: count * odds[grade] for grade, count in notes.pool(view).items()}
    rank = {grade for card, grade in GRADE.items() if card.rank == view.discard.rank}
    costs = (w * (-gain(grade) if grade in rank else penalty) for grade, w in weights.items())
    return sum(costs) / sum(weights.values())


def _penalty(notes: Notes, view: View) -> float:
    return notes.grading.average if view.deck or notes.buried else 0
