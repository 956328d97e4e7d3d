"""What speaks for a BOYO move or against it. A reason is given only where it is true."""

from collections.abc import Iterator
from enum import StrEnum, auto

from msgspec.structs import replace

from games.boyo.bots.grades import GRADE
from games.boyo.bots.judgement import CALL_AT, CALL_LEAD, TEMPTING, Judgement
from games.boyo.bots.notes import Notes
from games.boyo.state import TAPS, THROWS, BoyoEvent, Phase, Place, tapped_place
from games.boyo.view import View
from games.engine.cards import Card
from games.engine.coach import Reason
from games.engine.history import History, totals_of
from games.engine.moves import Move


class Why(StrEnum):
    """Reviews store these values."""

    FREE_LOOK = auto()
    LOOKS_USED = auto()
    MATCH = auto()
    RIVAL_MATCH = auto()
    DECK_IS_LOWER = auto()
    NOTHING_HIGHER = auto()
    NOTHING_LIKELY_HIGHER = auto()
    LOWER_CARD = auto()
    LIKELY_LOWER = auto()
    KNOWN_CARD = auto()
    THROW_FOR_TAP = auto()
    DISCARD_FOR_TAP = auto()
    FORCED_DISCARD = auto()
    OWN_PEEK = auto()
    RIVAL_PEEK = auto()
    STEAL = auto()
    LIKELY_STEAL = auto()
    AHEAD = auto()
    LOW_HAND = auto()
    NOTHING_LEFT = auto()
    # Against a move. Those against a call also speak for playing on.
    TRAILING = auto()
    NO_SAFE_LEAD = auto()
    HIGH_HAND = auto()
    TURN_FIRST = auto()
    UNSEEN_TAP = auto()
    NO_MATCH = auto()
    BELOW_ZERO = auto()
    UNSEEN_RIVAL_TAP = auto()
    NO_RIVAL_MATCH = auto()
    LOWER_GIFT = auto()
    HIGHER_CARD = auto()
    LIKELY_HIGHER = auto()
    HIGHER_ELSEWHERE = auto()
    BAD_TRADE = auto()
    LIKELY_BAD_TRADE = auto()
    FEEDS_TAP = auto()
    FEEDS_TAKE = auto()


_SAVINGS = (Why.LOWER_CARD, Why.LIKELY_LOWER)
_STEALS = (Why.STEAL, Why.LIKELY_STEAL)


class Reasons:
    """Finds the reasons in one position, from the seat's notes and view alone."""

    def __init__(self, history: History[View, BoyoEvent], notes: Notes, view: View) -> None:
        """Only the match's options and earlier scores are read from `history`."""
        self.judgement, self.view, self.seat = Judgement(notes, view), view, notes.seat
        self.card = view.drawn or view.discard  # The one on offer.
        self._notes, self._known, self._points = notes, notes.memory.known, view.rules.points
        self._totals = totals_of(history.scores, len(view.spots))
        self._is_last_round = len(history.scores) + 1 == int(history.options["rounds"])

    def why(self, move: Move) -> Reason:
        return next(self._favouring(move), Reason())

    def why_not(self, played: Move, better: Move | None) -> Reason:
        """The first reason that tells the two apart. `better` is `None` for not tapping."""
        if better is None or played.do in TAPS:
            return next(self._against_tap(played, better), Reason())
        return next(self._contrasts(played, better), Reason())

    def _contrasts(self, played: Move, better: Move) -> Iterator[Reason]:
        shared = {reason.kind for reason in self._favouring(played)}
        if played.do == "call":
            yield from self._against_call()
        elif played.do == "blind_swap":
            yield from self._against_trade(played)
            shared = set(_STEALS) if self._trade(played) >= self._trade(better) else set()
        elif played.do in ("take", "swap"):
            yield from self._against_keeping(played, better)
            if self.saving(played) >= self.saving(better):
                shared |= set(_SAVINGS)
        yield from (each for each in self._favouring(better) if each.kind not in shared)
        if played.do in THROWS and self._thrown(played) != self._thrown(better):
            yield from self._against_throwing(played)

    # For a move, the strongest reason first

    def _favouring(self, move: Move) -> Iterator[Reason]:
        if move.do in TAPS:
            return self._for_tap(move)
        if move.do in ("take", "swap"):
            return self._for_keeping(move)
        if move.do in ("draw", "discard"):
            return self._for_passing(move)
        if move.do in ("call", "end_turn"):
            return self._for_ending(move)
        return self._for_trade(move) if move.do == "blind_swap" else self._for_looking(move)

    def _for_looking(self, move: Move) -> Iterator[Reason]:
        facts = self._about(move)
        if move.do == "peek":
            yield replace(facts, kind=Why.FREE_LOOK)
        elif move.do == "ready" and not self.view.may("peek"):
            yield Reason(Why.LOOKS_USED)
        elif move.do == "peek_own" and facts.held is None:
            yield replace(facts, kind=Why.OWN_PEEK)
        elif move.do == "peek_rival" and facts.rival_card is None and self.view.caller is None:
            yield replace(facts, kind=Why.RIVAL_PEEK)

    def _for_tap(self, tap: Move) -> Iterator[Reason]:
        card = self._known.get(tapped_place(tap))
        if card and card.rank == self.view.discard.rank and self._expected(tap) > 0:
            yield replace(self._about(tap), kind=Why.MATCH if tap.do == "tap" else Why.RIVAL_MATCH)

    def _for_keeping(self, move: Move) -> Iterator[Reason]:
        facts, estimate = self._about(move), round(self._expected(move))
        if facts.held and (twin := self._twin(facts.held, but=move.spot)):
            yield replace(facts, kind=Why.THROW_FOR_TAP, other_spot=twin[1])
        if self._points(self.card) < estimate:
            kind = Why.LOWER_CARD if facts.held else Why.LIKELY_LOWER
            yield replace(facts, kind=kind, estimate=estimate)
        if facts.held is None and self.view.caller is None:
            yield replace(facts, kind=Why.KNOWN_CARD)

    def _for_passing(self, move: Move) -> Iterator[Reason]:
        """Leaving the discard where it is, or throwing the drawn card away."""
        judgement, points = self.judgement, self._points(self.card)
        if move.do == "discard" and (twin := self._twin(self.card)):
            yield Reason(Why.DISCARD_FOR_TAP, self.card, twin[1], self._known[twin])
        if move.do == "discard" and not self.view.may("swap"):
            yield Reason(Why.FORCED_DISCARD)
        elif judgement.mine and all(judgement.expected(p) <= points for p in judgement.mine):
            is_sure = not self._notes.unseen(judgement.mine)
            yield Reason(Why.NOTHING_HIGHER if is_sure else Why.NOTHING_LIKELY_HIGHER, self.card)
        if move.do == "draw" and (unseen := judgement.pool.total()):
            worths = (judgement.grading.points[grade] for grade in judgement.pool.elements())
            if (average := round(sum(worths) / unseen)) < points:
                yield Reason(Why.DECK_IS_LOWER, self.card, estimate=average)

    def _for_trade(self, swap: Move) -> Iterator[Reason]:
        facts = self._about(swap)
        if self._trade(swap) > 0:
            yield replace(facts, kind=Why.STEAL if facts.rival_card else Why.LIKELY_STEAL)

    def _for_ending(self, move: Move) -> Iterator[Reason]:
        mine, best, facts = self._standing()
        if not self.view.may("call"):
            yield Reason(Why.NOTHING_LEFT)
        elif move.do == "end_turn":
            yield from self._against_call()
        elif mine < best:
            yield replace(facts, kind=Why.AHEAD)
        elif mine <= CALL_AT[self.view.rules.taps]:
            yield replace(facts, kind=Why.LOW_HAND)

    # Against a move

    def _against_call(self) -> Iterator[Reason]:
        (mine, best, facts), judgement = self._standing(), self.judgement
        if not judgement.mine:
            return  # More turns would do nothing for it.
        is_high = mine > CALL_AT[self.view.rules.taps]
        if is_high and best - mine < CALL_LEAD:
            yield replace(facts, kind=Why.NO_SAFE_LEAD)
        ends = [total + round(judgement.total(seat)) for seat, total in enumerate(self._totals)]
        behind = self._totals[self.seat] - min(self._totals)
        is_plain = self._is_last_round and not self.view.rules.call_stakes
        if is_plain and behind and ends[self.seat] > min(ends):
            yield replace(facts, kind=Why.TRAILING, count=behind)
        if is_high:
            yield replace(facts, kind=Why.HIGH_HAND)
        if self.view.phase is Phase.START and self.view.may("draw"):
            yield Reason(Why.TURN_FIRST)
        if best - mine < CALL_LEAD:
            yield replace(facts, kind=Why.NO_SAFE_LEAD)

    def _against_tap(self, tap: Move, better: Move | None) -> Iterator[Reason]:
        facts, is_own = replace(self._about(tap), card=self.view.discard), tap.do == "tap"
        card = self._known.get(tapped_place(tap))
        if card is None:
            yield replace(facts, kind=Why.UNSEEN_TAP if is_own else Why.UNSEEN_RIVAL_TAP)
        elif card.rank != self.view.discard.rank:
            yield replace(facts, kind=Why.NO_MATCH if is_own else Why.NO_RIVAL_MATCH)
        elif is_own and self._points(card) < 0:
            yield replace(facts, kind=Why.BELOW_ZERO)
        elif better and not is_own and round(self._expected(better)) > round(self._expected(tap)):
            yield replace(facts, kind=Why.LOWER_GIFT, other_spot=better.spot)

    def _against_keeping(self, played: Move, better: Move) -> Iterator[Reason]:
        facts, estimate = self._about(played), round(self._expected(played))
        other = self._about(better).held if better.do == played.do else None
        if self._points(self.card) > estimate and self.saving(played) < self.saving(better):
            kind = Why.HIGHER_CARD if facts.held else Why.LIKELY_HIGHER
            yield replace(facts, kind=kind, estimate=estimate)
        if facts.held and other and self._points(other) > estimate:
            yield replace(facts, kind=Why.HIGHER_ELSEWHERE, other_spot=better.spot, other=other)

    def _against_trade(self, swap: Move) -> Iterator[Reason]:
        facts = self._about(swap)
        if self._trade(swap) < 0:
            yield replace(facts, kind=Why.BAD_TRADE if facts.rival_card else Why.LIKELY_BAD_TRADE)

    def _against_throwing(self, move: Move) -> Iterator[Reason]:
        if (thrown := self._thrown(move)) is None:
            return
        view, match = self.view, self.judgement.grading.tapped_on[GRADE[thrown]]
        for place in view.targets():
            if self._notes.grade(place) == match and self._notes.clues.owner_knows(place):
                card = self._known[place]
                yield Reason(
                    Why.FEEDS_TAP, thrown, rival=place[0], rival_spot=place[1], rival_card=card
                )
        following = (self.seat + 1) % len(view.spots)
        if self._points(thrown) < TEMPTING and following != view.caller and view.places(following):
            yield Reason(Why.FEEDS_TAKE, thrown, rival=following)

    # Facts

    def _about(self, move: Move) -> Reason:
        """The spots that this move touches, and what the seat knows of them."""
        facts = Reason(card=self.card)
        if move.spot is not None:
            facts = replace(facts, spot=move.spot, held=self._known.get((self.seat, move.spot)))
        if move.rival is None or move.rival_spot is None:
            return facts
        theirs = (move.rival, move.rival_spot)
        return replace(
            facts,
            rival=move.rival,
            rival_spot=move.rival_spot,
            rival_card=self._known.get(theirs),
            estimate=round(self.judgement.expected(theirs)),
        )

    def _standing(self) -> tuple[int, int, Reason]:
        """The likely points in the seat's hand and in its best rival's, and both as facts."""
        total = self.judgement.total
        mine, best = round(total(self.seat)), round(min(map(total, self.judgement.rivals)))
        return mine, best, Reason(estimate=mine, rival_estimate=best)

    def _expected(self, move: Move) -> float:
        """The likely points of the seat's own card that the move names."""
        assert move.spot is not None
        return self.judgement.expected((self.seat, move.spot))

    def saving(self, move: Move) -> float:
        """The points that keeping the card on offer takes off the hand. Other moves take none."""
        keeps = move.do in ("take", "swap")
        return self._expected(move) - self._points(self.card) if keeps else 0

    def _trade(self, move: Move) -> int:
        """The whole points that a blind swap is likely to take off the hand."""
        if move.do != "blind_swap":
            return 0
        return round(self._expected(move)) - (self._about(move).estimate or 0)

    def _thrown(self, move: Move) -> Card | None:
        """The card that the move puts on the pile, if the seat knows it."""
        if move.do not in THROWS:
            return None
        return self.card if move.do == "discard" else self._about(move).held

    def _twin(self, thrown: Card, but: int | None = None) -> Place | None:
        """A card of the seat's that would be worth tapping on this one."""
        match = self.judgement.grading.tapped_on[GRADE[thrown]]
        mine = (place for place in self.judgement.mine if place[1] != but)
        return next((place for place in mine if self._notes.grade(place) == match), None)
