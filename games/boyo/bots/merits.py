"""The reasons why a BOYO move can be good, for hints and for the coach's credit."""

from enum import StrEnum, auto

from msgspec.structs import replace

from games.boyo.bots.judgement import Judgement
from games.boyo.bots.mistakes import about, twin
from games.engine.coach import Remark
from games.engine.moves import Move


class Merit(StrEnum):
    """Reviews store these values, so never rename one."""

    OPENING_PEEK = auto()
    READY = auto()
    TAP = auto()
    RIVAL_TAP = auto()
    DRAW = auto()
    LOWER_CARD = auto()
    KNOWN_CARD = auto()
    THROW_FOR_TAP = auto()
    DISCARD_FOR_TAP = auto()
    BEST_SWAP = auto()
    DISCARD = auto()
    FORCED_DISCARD = auto()
    OWN_PEEK = auto()
    RIVAL_PEEK = auto()
    STEAL = auto()
    LIKELY_STEAL = auto()
    CALL = auto()
    PLAY_ON = auto()
    END_TURN = auto()


# The merits that earn a credit in a review. The others are routine.
CREDITED = {
    Merit.LOWER_CARD,
    Merit.KNOWN_CARD,
    Merit.THROW_FOR_TAP,
    Merit.DISCARD_FOR_TAP,
    Merit.STEAL,
    Merit.LIKELY_STEAL,
    Merit.CALL,
}

_PLAIN = {
    "peek": Merit.OPENING_PEEK,
    "ready": Merit.READY,
    "tap": Merit.TAP,
    "tap_rival": Merit.RIVAL_TAP,
    "draw": Merit.DRAW,
    "peek_own": Merit.OWN_PEEK,
    "peek_rival": Merit.RIVAL_PEEK,
}


def merit_of(move: Move, blank: Remark, judgement: Judgement) -> Remark:
    view = judgement.view
    card = view.discard if move.do.startswith("tap") else view.drawn or view.discard
    remark = about(move, replace(blank, better=move, card=card), judgement)
    match move.do:
        case "take" | "swap":
            return _keeping(move, remark, judgement)
        case "discard" if tap := twin(judgement):
            return about(tap, replace(remark, kind=Merit.DISCARD_FOR_TAP), judgement)
        case "discard":
            return replace(remark, kind=Merit.DISCARD if view.may("swap") else Merit.FORCED_DISCARD)
        case "blind_swap":
            return replace(remark, kind=Merit.STEAL if remark.rival_card else Merit.LIKELY_STEAL)
        case "call" | "end_turn":
            waiting = Merit.PLAY_ON if view.may("call") else Merit.END_TURN
            return replace(
                remark,
                kind=Merit.CALL if move.do == "call" else waiting,
                estimate=round(judgement.total(judgement.seat)),
                rival_estimate=round(min(map(judgement.total, judgement.rivals))),
            )
    return replace(remark, kind=_PLAIN[move.do])


def _keeping(move: Move, remark: Remark, judgement: Judgement) -> Remark:
    assert move.spot is not None
    assert remark.card
    place, points = (judgement.seat, move.spot), judgement.rules.points
    grade = judgement.notes.grade(place)
    if grade is None or remark.held is None:
        return replace(remark, kind=Merit.KNOWN_CARD, estimate=round(judgement.expected(place)))
    others = (judgement.notes.grade(other) for other in judgement.mine if other != place)
    if judgement.grading.tapped_on[grade] in others:
        return replace(remark, kind=Merit.THROW_FOR_TAP)
    is_lower = points(remark.card) < points(remark.held)
    return replace(remark, kind=Merit.LOWER_CARD if is_lower else Merit.BEST_SWAP)
