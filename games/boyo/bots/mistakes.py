"""The kinds of mistake and of good move in BOYO. Reviews store their values."""

from enum import StrEnum, auto

from games.boyo.bots.reasons import Why
from games.engine.coach import Reason
from games.engine.moves import Move


class Mistake(StrEnum):
    UNUSED_PEEK = auto()
    MISSED_TAP = auto()
    BLIND_TAP = auto()
    WRONG_TAP = auto()
    GOOD_CARD_TAPPED = auto()
    POOR_GIFT = auto()
    EARLY_CALL = auto()
    LATE_CALL = auto()
    UNUSED_POWER = auto()
    POOR_BLIND_SWAP = auto()
    MISSED_DISCARD = auto()
    MISSED_SWAP = auto()
    MISSED_PAIR = auto()
    WRONG_SPOT = auto()
    POOR_TAKE = auto()
    POOR_SWAP = auto()


class Merit(StrEnum):
    GOOD_TAP = auto()
    GOOD_SWAP = auto()
    PAIR_SPOTTED = auto()
    GOOD_BLIND_SWAP = auto()
    GOOD_CALL = auto()


# A move that is good for any other reason is routine, and earns no credit.
MERITS: dict[str, Merit] = {
    Why.MATCH: Merit.GOOD_TAP,
    Why.RIVAL_MATCH: Merit.GOOD_TAP,
    Why.LOWER_CARD: Merit.GOOD_SWAP,
    Why.LIKELY_LOWER: Merit.GOOD_SWAP,
    Why.KNOWN_CARD: Merit.GOOD_SWAP,
    Why.THROW_FOR_TAP: Merit.PAIR_SPOTTED,
    Why.DISCARD_FOR_TAP: Merit.PAIR_SPOTTED,
    Why.STEAL: Merit.GOOD_BLIND_SWAP,
    Why.LIKELY_STEAL: Merit.GOOD_BLIND_SWAP,
    Why.AHEAD: Merit.GOOD_CALL,
    Why.LOW_HAND: Merit.GOOD_CALL,
}

TAP_MISTAKES: dict[str, Mistake] = {
    Why.UNSEEN_TAP: Mistake.BLIND_TAP,
    Why.UNSEEN_RIVAL_TAP: Mistake.BLIND_TAP,
    Why.NO_MATCH: Mistake.WRONG_TAP,
    Why.NO_RIVAL_MATCH: Mistake.WRONG_TAP,
    Why.BELOW_ZERO: Mistake.GOOD_CARD_TAPPED,
}


def classify(played: Move, better: Move, reason: Reason) -> Mistake:
    """The kind of a mistake on the seat's turn."""
    if "call" in (played.do, better.do):
        return Mistake.EARLY_CALL if played.do == "call" else Mistake.LATE_CALL
    if played.do == "blind_swap":
        return Mistake.POOR_BLIND_SWAP
    if better.do in ("peek_own", "blind_swap"):
        return Mistake.UNUSED_POWER
    if MERITS.get(reason.kind) is Merit.PAIR_SPOTTED:
        return Mistake.MISSED_PAIR
    if better.spot is None:
        return Mistake.POOR_TAKE if played.do == "take" else Mistake.POOR_SWAP
    if played.spot is None:
        return Mistake.MISSED_DISCARD if better.do == "take" else Mistake.MISSED_SWAP
    return Mistake.WRONG_SPOT
