"""The kinds of mistake in Boink, and which of them a move was."""

from enum import StrEnum, auto

from games.boink.bots.masks import ABOVE, BIT, OUTRANKING, RANK, SUIT
from games.boink.bots.position import Position
from games.boink.trick import strength
from games.engine.moves import Move


class Mistake(StrEnum):
    """Reviews store these values, so never rename one."""

    MISSED_TRICK = auto()
    MISSED_LEAD = auto()  # The trick was not yet sure, as rivals were still to play.
    MISSED_BOINK_FOR_TRICK = auto()
    MISSED_BOINK_FOR_LEAD = auto()
    NEEDLESS_BOINK = auto()
    RISKY_BOINK = auto()
    EARLY_BOINK = auto()
    BEATABLE = auto()
    BOINKABLE = auto()
    BEATABLE_WITH_SAFE_CARD = auto()
    BOINKABLE_WITH_SAFE_CARD = auto()
    WEAK_LEAD = auto()
    WASTED_CARD = auto()
    WRONG_CARD = auto()


def classify(played: Move, better: Move, position: Position) -> Mistake:
    if goes_ahead(better, position) and not goes_ahead(played, position):
        last = not position.waiting
        if better.do == "boink":
            return Mistake.MISSED_BOINK_FOR_TRICK if last else Mistake.MISSED_BOINK_FOR_LEAD
        return Mistake.MISSED_TRICK if last else Mistake.MISSED_LEAD
    if played.do == "boink" and better.do == "play":
        if goes_ahead(better, position):
            return Mistake.NEEDLESS_BOINK
        return Mistake.RISKY_BOINK if _can_be_beaten(played, position) else Mistake.EARLY_BOINK
    if is_exposed(played, position) and (kind := _exposure(played, better, position)):
        return kind
    if not position.high:
        return Mistake.WEAK_LEAD
    return Mistake.WASTED_CARD if _outranks(played, better) else Mistake.WRONG_CARD


def _exposure(played: Move, better: Move, position: Position) -> Mistake | None:
    """`None` if the danger to the card played is not what made the other better."""
    beatable = _can_be_beaten(played, position)
    if goes_ahead(better, position) and not is_exposed(better, position):
        return Mistake.BEATABLE_WITH_SAFE_CARD if beatable else Mistake.BOINKABLE_WITH_SAFE_CARD
    if played.do == better.do == "play" and _outranks(played, better):
        return Mistake.BEATABLE if beatable else Mistake.BOINKABLE
    return None


def _outranks(move: Move, other: Move) -> bool:
    assert move.card
    assert other.card
    return strength(move.card) > strength(other.card)


def goes_ahead(move: Move, position: Position) -> bool:
    assert move.card
    return move.do == "boink" or not position.high or bool(BIT[move.card] & ABOVE[position.high])


def is_exposed(move: Move, position: Position) -> bool:
    """Whether it goes ahead in the trick, but may not stay there."""
    threatened = _can_be_beaten(move, position) or _can_be_boinked(move, position)
    return goes_ahead(move, position) and threatened


def _can_be_beaten(move: Move, position: Position) -> bool:
    assert move.card
    # A Boink falls to any card above the high card, whatever its own rank.
    high = position.high if move.do == "boink" else BIT[move.card]
    return bool(position.waiting and position.out & ABOVE[high])


def _can_be_boinked(move: Move, position: Position) -> bool:
    assert move.card
    card = BIT[move.card]
    threats = RANK[card] | (OUTRANKING[card] if move.do == "boink" and position.void_boink else 0)
    armed = any(position.tokens[seat] for seat in position.waiting)
    return armed and bool(position.out & threats & ~SUIT[position.high or card])
