"""BOYO's coach: judges taps by arithmetic, and the choices of a turn by playing them out."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from games.boyo.bots.grades import GRADE
from games.boyo.bots.judgement import Judgement
from games.boyo.bots.merits import CREDITED, merit_of
from games.boyo.bots.mistakes import Mistake, explain
from games.boyo.bots.notes import Notes
from games.boyo.bots.outlook import lead_of
from games.boyo.bots.player import opening_move
from games.boyo.bots.search import Search
from games.boyo.bots.taps import gifts, sure_taps
from games.boyo.legality import OPENING_PEEKS
from games.boyo.state import TAPS, BoyoEvent, Place, tapped_place
from games.boyo.view import View
from games.engine.coach import Remark, Verdict, gain, random_for_move, regret
from games.engine.history import History
from games.engine.moves import Move

LEAST_COST = 2.0  # In points. A choice that costs less is a matter of style.
LEAST_DELAY_COST = 4.0  # Not calling gives up some of a lead, but may make it safer.
LEAST_TAP_COST = 1.0
HALF_MARK = LEAST_COST
PEEK_WORTH = 2.0
SHORTLIST = 6


def is_play(move: Move) -> bool:
    return move.do not in ("peek", "ready")


def review(history: History[View, BoyoEvent], seed: int) -> Iterator[Verdict]:
    notes = Notes(history.opening)
    away = False
    missed: set[Place] = set()  # So that one forgotten card is one remark.
    for number, seen in enumerate(history.moves):
        view, event = seen.view, seen.event
        blank = Remark(round=history.round, move=number, kind="", cost=0)
        if event.move.seat == history.seat:
            away = seen.auto
            played, random = replace(blank, played=event.move), random_for_move(seed, number)
            if not away and (verdict := _judge(played, notes, view, random)):
                yield verdict
        for tap, worth in ({} if away else _missed_taps(notes, view, event)).items():
            if tapped_place(tap) not in missed:
                missed.add(tapped_place(tap))
                yield Verdict(_missed_tap(tap, worth, blank, notes))
        missed.difference_update(event.changed)
        notes.witness(event)


def why(history: History[View, BoyoEvent], move: Move) -> Remark:
    notes = Notes(history.opening)
    for seen in history.moves:
        notes.witness(seen.event)
    blank = Remark(round=history.round, move=len(history.moves), kind="", cost=0)
    return merit_of(move, blank, Judgement(notes, history.closing))


def _missed_taps(notes: Notes, view: View, event: BoyoEvent) -> dict[Move, float]:
    """The known matches whose last chance this move takes away. Losing a race doesn't count."""
    covers = event.discarded is not None and event.discarded.rank != view.discard.rank
    locks = view.rules.lock_caller and event.move == Move("call", notes.seat)
    if not (covers or locks or event.move.do == "reveal"):
        return {}
    taps = [
        (tap, worth) for tap, worth in sure_taps(notes, view).items() if worth >= LEAST_TAP_COST
    ]
    return dict(taps[:1] if view.rules.taps == "first" else taps)


def _missed_tap(tap: Move, worth: float, blank: Remark, notes: Notes) -> Remark:
    kind = Mistake.MISSED_TAP if tap.do == "tap" else Mistake.MISSED_RIVAL_TAP
    return _about_tap(tap, replace(blank, kind=kind, cost=round(worth, 1), better=tap), notes)


def _about_tap(tap: Move, remark: Remark, notes: Notes) -> Remark:
    assert tap.spot is not None
    known = notes.memory.known
    remark = replace(remark, spot=tap.spot, held=known.get((notes.seat, tap.spot)))
    if tap.do == "tap":
        return remark
    theirs = known.get(tapped_place(tap))
    return replace(remark, rival=tap.rival, rival_spot=tap.rival_spot, rival_card=theirs)


def _judge(blank: Remark, notes: Notes, view: View, random: Random) -> Verdict | None:
    """Judge the move in `blank.played`, or return `None` if it involved no decision."""
    played = blank.played
    assert played
    if played.do == "ready" and view.may("peek"):
        cost, peek = PEEK_WORTH * (OPENING_PEEKS - len(view.faces)), opening_move(view, notes.seat)
        return Verdict(replace(blank, kind=Mistake.UNUSED_PEEK, cost=cost, better=peek))
    if played.do in TAPS:
        return _tap_verdict(played, blank, notes, view)
    if played.do in ("ready", "peek", "peek_own", "peek_rival"):
        return None
    if sure_taps(notes, view):
        return None  # The tap comes first, and has a remark of its own if it is missed.
    return _turn_verdict(played, blank, Judgement(notes, view), random)


def _turn_verdict(
    played: Move, blank: Remark, judgement: Judgement, random: Random
) -> Verdict | None:
    choices = [move for move in judgement.choices() if move.do != "peek_rival"][:SHORTLIST]
    # Only placing the drawn card forfeits its peek.
    if played.do != "blind_swap" and (peek := judgement.free_peek()) and peek.do == "peek_own":
        choices.append(peek)
    if choices == [played]:
        return None
    search = Search(judgement.notes, judgement.view, random, partial(lead_of, judgement.seat))
    least = LEAST_DELAY_COST if played.do == "end_turn" else LEAST_COST
    if found := regret(played, choices, search, least):
        better, cost = found
        return Verdict(explain(replace(blank, better=better, cost=round(cost, 1)), judgement))
    merit = merit_of(played, blank, judgement)
    other = next((move for move in choices if move.do != played.do), None)
    if other and merit.kind in CREDITED and (saved := gain(played, other, search, LEAST_COST)):
        return Verdict(credit=replace(merit, cost=round(saved, 1)))
    return Verdict()


def _tap_verdict(tap: Move, blank: Remark, notes: Notes, view: View) -> Verdict:
    judge = _judge_tap if tap.do == "tap" else _judge_rival_tap
    fault = judge(tap, replace(blank, card=view.discard), notes, view)
    if fault.cost >= LEAST_TAP_COST:
        return Verdict(replace(fault, cost=round(fault.cost, 1)))
    saved = sure_taps(notes, view).get(tap, 0)
    if saved < LEAST_COST:
        return Verdict()
    return Verdict(
        credit=merit_of(tap, replace(blank, cost=round(saved, 1)), Judgement(notes, view))
    )


def _judge_tap(tap: Move, blank: Remark, notes: Notes, view: View) -> Remark:
    points, card = notes.grading.points, notes.memory.known.get(tapped_place(tap))
    if card is None:
        kind, cost = Mistake.BLIND_TAP, _gamble(tapped_place(tap), points.__getitem__, notes, view)
    elif card.rank != view.discard.rank:
        kind, cost = Mistake.WRONG_TAP, _penalty(notes, view)
    else:
        kind, cost = Mistake.GOOD_CARD_TAPPED, -points[GRADE[card]]
    return _about_tap(tap, replace(blank, kind=kind, cost=cost), notes)


def _judge_rival_tap(tap: Move, blank: Remark, notes: Notes, view: View) -> Remark:
    gains, card = gifts(notes, view, tapped_place(tap)), notes.memory.known.get(tapped_place(tap))
    if card is None:
        kind, cost = (
            Mistake.BLIND_RIVAL_TAP,
            _gamble(tapped_place(tap), lambda _: gains[tap], notes, view),
        )
    elif card.rank != view.discard.rank:
        kind, cost = Mistake.WRONG_RIVAL_TAP, _penalty(notes, view)
    else:
        best = max(gains, key=gains.__getitem__)
        blank = replace(blank, better=best if gains[best] > 0 else None)
        kind, cost = Mistake.POOR_GIFT, max(0, gains[best]) - gains[tap]
        cost = cost if cost >= LEAST_COST else 0
    return _about_tap(tap, replace(blank, kind=kind, cost=cost), notes)


def _gamble(place: Place, worth: Callable[[int], float], notes: Notes, view: View) -> float:
    """The mean cost of tapping an unseen card, given the gain from a match of each grade."""
    odds, penalty = notes.odds(place), _penalty(notes, view)
    weights = {grade: count * odds[grade] for grade, count in notes.pool(view).items()}
    rank = {grade for card, grade in GRADE.items() if card.rank == view.discard.rank}
    costs = (w * (-worth(grade) if grade in rank else penalty) for grade, w in weights.items())
    return sum(costs) / sum(weights.values())


def _penalty(notes: Notes, view: View) -> float:
    return notes.grading.average if view.deck or notes.buried else 0
