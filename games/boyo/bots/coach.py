"""BOYO's coach: finds poor taps by arithmetic, and poor choices on a turn by playing them out."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from games.boyo.bots.grades import GRADE
from games.boyo.bots.judgement import CALL_AT
from games.boyo.bots.mistakes import MERITS, TAP_MISTAKES, Merit, Mistake, classify
from games.boyo.bots.notes import Notes
from games.boyo.bots.player import opening_move
from games.boyo.bots.reasons import Reasons
from games.boyo.bots.taps import gifts, sure_taps
from games.boyo.bots.what_if import HALF_MARK, WAIT, WhatIf, measure_of
from games.boyo.legality import OPENING_PEEKS
from games.boyo.state import TAPS, BoyoEvent, Place, tapped_place
from games.boyo.view import View
from games.engine.coach import Reason, Remark, Verdict, random_for_move
from games.engine.comparison import CHECK_DEALS, CREDIT_DEALS, Comparison, Gap, Measure
from games.engine.history import History
from games.engine.moves import Move

LEAST_SEVERITY = 1.0  # A choice that costs less is a matter of style.
LEAST_DELAY_SEVERITY = 2.0  # Not calling gives up some of a lead, but may make it safer.
PLAIN_SAVING = 5  # Passing up this many points is a mistake, unless playouts leave a doubt.
LEAST_TAP_POINTS = 1.0
PEEK_POINTS = 2.0
SHORTLIST = 6

BoyoHistory = History[View, BoyoEvent]


def is_play(move: Move) -> bool:
    return move.do not in ("peek", "ready")


def review(history: BoyoHistory, seed: int) -> Iterator[Verdict]:
    notes, measure = Notes(history.opening), measure_of(history)
    away = False
    opened: dict[Move, int] = {}  # For each tap that is open, the move before which it became so.
    missed: set[Place] = set()  # So that one forgotten card is one remark.
    for number, seen in enumerate(history.moves):
        view, event = seen.view, seen.event
        decision = Decision(history, number, notes, measure, seed)
        opened = {tap: opened.get(tap, number) for tap in decision.taps}
        if event.move.seat == history.seat:
            away = seen.auto
            if not away and (verdict := decision.judge(event.move)):
                yield verdict
        for tap in [] if away else _missed_taps(decision.taps, view, event):
            if tapped_place(tap) not in missed:
                missed.add(tapped_place(tap))
                yield decision.missed(tap, since=opened[tap])
        missed.difference_update(event.changed)
        # What a remark says must be known at the move that it opens on.
        touched = {*event.changed, event.peeked}
        opened = {
            tap: since
            for tap, since in opened.items()
            if touched.isdisjoint((tapped_place(tap), (tap.seat, tap.spot)))
        }
        notes.witness(event)


def why(history: BoyoHistory, move: Move) -> Reason:
    notes = Notes(history.opening)
    for seen in history.moves:
        notes.witness(seen.event)
    return Reasons(history, notes, history.closing).why(move)


def _missed_taps(taps: dict[Move, float], view: View, event: BoyoEvent) -> list[Move]:
    """The known matches whose last chance this move takes away. Losing a race doesn't count."""
    covers = event.discarded is not None and event.discarded.rank != view.discard.rank
    locks = view.rules.lock_caller and event.move == Move("call", view.seat)
    if not (covers or locks or event.move.do == "reveal"):
        return []
    missed = [tap for tap, points in taps.items() if points >= LEAST_TAP_POINTS]
    return missed[:1] if view.rules.taps == "first" else missed


class Decision:
    """The position before one move of a round. It holds only until `notes` witness that move."""

    def __init__(
        self, history: BoyoHistory, number: int, notes: Notes, measure: Measure, seed: int
    ) -> None:
        self._notes, self._measure, self._seed = notes, measure, seed
        self._view = view = history.moves[number].view
        self._reasons = Reasons(history, notes, view)
        self._blank = Remark(round=history.round, move=number, card=self._reasons.card)
        self.taps = sure_taps(notes, view)

    def judge(self, played: Move) -> Verdict | None:
        """`None` if the move involved no decision."""
        view = self._view
        if played.do == "ready" and view.may("peek"):
            return self._unused_peek(played)
        if played.do in TAPS:
            return self._tap(played)
        if played.do in ("ready", "peek", "peek_own", "peek_rival"):
            return None
        # An open tap comes first, and has a remark of its own if it is missed.
        if self.taps and not (played.do == "call" and self._is_high_after_taps()):
            return None
        return self._turn(played)

    def missed(self, tap: Move, since: int) -> Verdict:
        remark = Remark(
            round=self._blank.round,
            move=since,
            kind=Mistake.MISSED_TAP,
            better=tap,
            reason=replace(self._reasons.why(tap), card=None),
        )
        return self._certain_fault(remark, self.taps[tap])

    def _is_high_after_taps(self) -> bool:
        left = self._reasons.judgement.total(self._notes.seat) - sum(self.taps.values())
        return left > 2 * CALL_AT[self._view.rules.taps]

    def _comparison(self) -> Comparison:
        random = random_for_move(self._seed, self._blank.move)
        return Comparison(WhatIf(self._notes, self._view, random), self._measure)

    def _turn(self, played: Move) -> Verdict | None:
        reasons, judgement = self._reasons, self._reasons.judgement
        choices = [move for move in judgement.choices() if move.do != "peek_rival"][:SHORTLIST]
        # Only placing the drawn card forfeits its peek.
        if played.do != "blind_swap" and (peek := judgement.free_peek()) and peek.do == "peek_own":
            choices.append(peek)
        if choices == [played]:
            return None
        comparison, remark = self._comparison(), replace(self._blank, played=played)
        if found := self._fault(played, choices, comparison):
            better, gap = found
            reason = reasons.why_not(played, better)
            kind = classify(played, better, reason)
            fault = replace(remark, kind=kind, better=better, reason=reason)
            return Verdict(gap.on(fault), gap.severity)
        reason = reasons.why(played)
        other = next((move for move in choices if move.do != played.do), None)
        if other and reason.kind in MERITS and (gain := comparison.gain(played, other)):
            return Verdict(credit=gain.on(replace(remark, kind=MERITS[reason.kind], reason=reason)))
        return Verdict()

    def _fault(
        self, played: Move, choices: list[Move], comparison: Comparison
    ) -> tuple[Move, Gap] | None:
        passed_up = max(map(self._reasons.saving, choices)) - self._reasons.saving(played)
        # After a blind swap the drawn card can still be kept, so that passes up nothing.
        if passed_up >= PLAIN_SAVING and played.do != "blind_swap":
            return comparison.confirm(played, [move for move in choices if move != played])
        least = LEAST_DELAY_SEVERITY if played.do == "end_turn" else LEAST_SEVERITY
        return comparison.regret(played, choices, least)

    def _unused_peek(self, ready: Move) -> Verdict:
        peek = opening_move(self._view, self._notes.seat)
        assert peek
        remark = replace(self._blank, kind=Mistake.UNUSED_PEEK, played=ready, better=peek)
        points = PEEK_POINTS * (OPENING_PEEKS - len(self._view.faces))
        return self._certain_fault(replace(remark, reason=self._reasons.why(peek)), points)

    def _tap(self, tap: Move) -> Verdict:
        remark = replace(self._blank, played=tap)
        points, better = _tap_cost(tap, self._notes, self._view)
        if points >= LEAST_TAP_POINTS:
            reason = self._reasons.why_not(tap, better)
            kind = TAP_MISTAKES.get(reason.kind, Mistake.POOR_GIFT)
            fault = replace(remark, kind=kind, better=better, reason=reason)
            return self._certain_fault(fault, points)
        reason = self._reasons.why(tap)
        if self.taps.get(tap, 0) < HALF_MARK or not reason.kind:
            return Verdict()
        gain = self._comparison().gap(tap, WAIT, CREDIT_DEALS)
        return Verdict(credit=gain.on(replace(remark, kind=Merit.GOOD_TAP, reason=reason)))

    def _certain_fault(self, fault: Remark, points: float) -> Verdict:
        """Arithmetic has shown that it lost these points, so playouts only say what chance."""
        played = fault.played if fault.played and fault.played.do in TAPS else WAIT
        chance = max(0, self._comparison().gap(fault.better or WAIT, played, CHECK_DEALS).chance)
        gap = Gap(chance, points, self._measure.severity(chance, points), error=0)
        return Verdict(gap.on(fault), gap.severity)


def _tap_cost(tap: Move, notes: Notes, view: View) -> tuple[float, Move | None]:
    """The points that a tap loses on average, and a better tap if there is one."""
    place, points = tapped_place(tap), notes.grading.points
    card, gains = notes.memory.known.get(place), {}
    if tap.do == "tap_rival":
        gains = gifts(notes, view, place)
    if card is None:
        return _gamble(place, lambda grade: gains.get(tap, points[grade]), notes, view), None
    if card.rank != view.discard.rank:
        return _penalty(notes, view), None
    if tap.do == "tap":
        return -points[GRADE[card]], None
    best = max(gains, key=gains.__getitem__)
    cost = max(0, gains[best]) - gains[tap]
    return cost if cost >= HALF_MARK else 0, best if gains[best] > 0 else None


def _gamble(place: Place, worth: Callable[[int], float], notes: Notes, view: View) -> float:
    """The mean cost of tapping an unseen card, given the gain from a match of each grade."""
    odds, penalty = notes.odds(place), _penalty(notes, view)
    weights = {grade: count * odds[grade] for grade, count in notes.pool(view).items()}
    rank = {grade for card, grade in GRADE.items() if card.rank == view.discard.rank}
    costs = (w * (-worth(grade) if grade in rank else penalty) for grade, w in weights.items())
    return sum(costs) / sum(weights.values())


def _penalty(notes: Notes, view: View) -> float:
    return notes.grading.average if view.deck or notes.buried else 0
