"""The kinds of mistake and of good move in Boink. Reviews store their values."""

from enum import StrEnum, auto

from games.boink.bots.reasons import Reasons, Why
from games.engine.coach import Reason
from games.engine.moves import Move


class Mistake(StrEnum):
    MISSED_TRICK = auto()
    MISSED_BOINK = auto()
    NEEDLESS_BOINK = auto()
    RISKY_BOINK = auto()
    EARLY_BOINK = auto()
    EXPOSED_CARD = auto()
    WEAK_LEAD = auto()
    WASTED_CARD = auto()
    WRONG_CARD = auto()


class Merit(StrEnum):
    GOOD_LEAD = auto()
    GOOD_BOINK = auto()
    OVERTAKE = auto()
    WELL_TAKEN = auto()
    HELD_BACK = auto()


_BY_REASON: dict[str, Mistake] = {
    Why.NEEDLESS_BOINK: Mistake.NEEDLESS_BOINK,
    Why.RISKY_BOINK: Mistake.RISKY_BOINK,
    Why.ANSWERABLE_BOINK: Mistake.RISKY_BOINK,
    Why.BEATABLE: Mistake.EXPOSED_CARD,
    Why.BOINKABLE: Mistake.EXPOSED_CARD,
    Why.BEATABLE_UNLIKE: Mistake.EXPOSED_CARD,
    Why.BOINKABLE_UNLIKE: Mistake.EXPOSED_CARD,
    Why.OVERPAID: Mistake.WASTED_CARD,
    Why.THROWN_AWAY: Mistake.WASTED_CARD,
}


def classify(played: Move, better: Move, reason: Reason, reasons: Reasons) -> Mistake:
    if reason.kind in _BY_REASON:
        return _BY_REASON[reason.kind]
    if reasons.is_lead:
        return Mistake.WEAK_LEAD
    if played.do != better.do:
        return Mistake.MISSED_BOINK if better.do == "boink" else Mistake.EARLY_BOINK
    missed = reasons.goes_ahead(better) and not reasons.goes_ahead(played)
    return Mistake.MISSED_TRICK if missed else Mistake.WRONG_CARD


def merit_of(move: Move, reason: Reason, reasons: Reasons) -> Merit:
    if reasons.is_lead:
        return Merit.GOOD_LEAD
    if move.do == "boink":
        return Merit.GOOD_BOINK
    if not reasons.goes_ahead(move):
        return Merit.HELD_BACK
    return Merit.OVERTAKE if reason.kind == Why.OVERTAKE else Merit.WELL_TAKEN
