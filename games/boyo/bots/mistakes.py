"""The kinds of mistake in BOYO, and the facts that show why one move was better than another."""

from enum import StrEnum, auto

from msgspec.structs import replace

from games.boyo.bots.grades import GRADE
from games.boyo.bots.judgement import Judgement
from games.engine.coach import Remark
from games.engine.moves import Move


class Mistake(StrEnum):
    """Reviews store these values, so never rename one."""

    UNUSED_PEEK = auto()
    MISSED_TAP = auto()
    BLIND_TAP = auto()
    WRONG_TAP = auto()
    GOOD_CARD_TAPPED = auto()
    EARLY_CALL = auto()
    CALL_BEFORE_TURN = auto()
    LATE_CALL = auto()
    UNUSED_OWN_PEEK = auto()
    UNUSED_BLIND_SWAP = auto()
    WRONG_BLIND_SWAP = auto()
    NEEDLESS_BLIND_SWAP = auto()
    MISSED_DISCARD = auto()
    MISSED_SWAP = auto()
    WRONG_SPOT = auto()
    POOR_TAKE = auto()
    MISSED_PAIR = auto()
    POOR_SWAP = auto()
    SWAP_OVER_PEEK = auto()
    MISSED_RIVAL_TAP = auto()
    BLIND_RIVAL_TAP = auto()
    WRONG_RIVAL_TAP = auto()
    POOR_GIFT = auto()


def explain(remark: Remark, judgement: Judgement) -> Remark:
    """Give a remark on a turn's choice its kind, and the facts that go with it."""
    played, better = remark.played, remark.better
    assert played
    assert better
    if "call" in (played.do, better.do):
        early = Mistake.EARLY_CALL if better.do == "end_turn" else Mistake.CALL_BEFORE_TURN
        kind = early if played.do == "call" else Mistake.LATE_CALL
        return replace(remark, kind=kind, estimate=round(judgement.total(judgement.seat)))
    view = judgement.view
    remark = replace(remark, card=view.drawn or view.discard)
    if better.do == "discard" and played.do == "swap" and (tap := twin(judgement)):
        return about(tap, replace(remark, kind=Mistake.MISSED_PAIR), judgement)
    kind, move = _kind(played, better)
    if kind is Mistake.UNUSED_OWN_PEEK and played.do == "swap" and not view.rules.keep_power_card:
        kind = Mistake.SWAP_OVER_PEEK
    return about(move, replace(remark, kind=kind), judgement)


def _kind(played: Move, better: Move) -> tuple[Mistake, Move]:
    """The kind of mistake, and which of the two moves the remark should describe."""
    if better.do == "peek_own":
        return Mistake.UNUSED_OWN_PEEK, better
    if better.do == "blind_swap":
        swapped = played.do == "blind_swap"
        return Mistake.WRONG_BLIND_SWAP if swapped else Mistake.UNUSED_BLIND_SWAP, better
    if played.do == "blind_swap":
        return Mistake.NEEDLESS_BLIND_SWAP, played
    if better.spot is None:
        return Mistake.POOR_TAKE if better.do == "draw" else Mistake.POOR_SWAP, played
    if played.spot is None:
        return Mistake.MISSED_DISCARD if better.do == "take" else Mistake.MISSED_SWAP, better
    return Mistake.WRONG_SPOT, better


def twin(judgement: Judgement) -> Move | None:
    """The tap that discarding the drawn card would have opened, if it is worth making."""
    drawn = judgement.view.drawn
    for place in judgement.mine:
        if drawn and judgement.notes.grade(place) == judgement.grading.tapped_on[GRADE[drawn]]:
            return Move("tap", *place)
    return None


def about(move: Move, remark: Remark, judgement: Judgement) -> Remark:
    """Add to a remark the spots that this move touches, and what the seat knew of them."""
    known = judgement.notes.memory.known
    if move.spot is not None:
        remark = replace(remark, spot=move.spot, held=known.get((judgement.seat, move.spot)))
    if move.rival is None or move.rival_spot is None:
        return remark
    theirs = (move.rival, move.rival_spot)
    return replace(
        remark,
        rival=move.rival,
        rival_spot=move.rival_spot,
        rival_card=known.get(theirs),
        estimate=round(judgement.expected(theirs)),
    )
