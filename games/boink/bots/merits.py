"""The reasons why a Boink move can be good, for hints and for the coach's credit."""

from collections.abc import Sequence
from enum import StrEnum, auto

from games.boink.bots.masks import BIT
from games.boink.bots.mistakes import goes_ahead, is_exposed
from games.boink.bots.position import Position
from games.engine.moves import Move


class Merit(StrEnum):
    """Reviews store these values, so never rename one."""

    ONLY_MOVE = auto()
    SURE_LEAD = auto()
    LOW_LEAD = auto()
    LIKELY_LEAD = auto()
    SURE_BOINK = auto()
    LIKELY_BOINK = auto()
    OVERTAKE = auto()
    SURE_TRICK = auto()
    LIKELY_TRICK = auto()
    HOLD_BACK = auto()
    LOST_TRICK = auto()


def merit_of(move: Move, legal: Sequence[Move], position: Position) -> Merit:
    is_safe = not is_exposed(move, position)
    if len(legal) == 1:
        return Merit.ONLY_MOVE
    if not position.high:
        is_low = _bit(move) < sorted(map(_bit, legal))[len(legal) // 2]
        return Merit.SURE_LEAD if is_safe else Merit.LOW_LEAD if is_low else Merit.LIKELY_LEAD
    if move.do == "boink":
        return Merit.SURE_BOINK if is_safe else Merit.LIKELY_BOINK
    if not goes_ahead(move, position):
        could = any(goes_ahead(other, position) for other in legal)
        return Merit.HOLD_BACK if could else Merit.LOST_TRICK
    if position.standing:
        return Merit.OVERTAKE
    return Merit.SURE_TRICK if is_safe else Merit.LIKELY_TRICK


def plain_alternative(move: Move, legal: Sequence[Move], position: Position) -> Move | None:
    """The obvious move to compare with: the highest winning card, or else the lowest card."""
    others = [other for other in legal if other != move]
    ahead = [other for other in others if goes_ahead(other, position)]
    if merit_of(move, legal, position) in (Merit.HOLD_BACK, Merit.LOW_LEAD):
        return max(ahead, key=_bit)
    if not goes_ahead(move, position):
        return None
    return min((other for other in others if other.do == "play"), key=_bit, default=None)


def _bit(move: Move) -> int:
    assert move.card
    return BIT[move.card]
