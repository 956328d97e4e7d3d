"""The recent moves on a BOYO screen: their list, their marks on spots, and open peeks."""

from msgspec.structs import replace

from games.boyo.state import TAPS, BoyoEvent, Phase, Place
from games.boyo.table_rules import PEEK_SECONDS
from games.boyo.ui.controls import BoyoScene
from games.engine.acts import Moment
from games.engine.text import gettext_noop

CHANGED, PEEKED = gettext_noop("changed"), gettext_noop("peeked")
TAPPED, PENALTY = gettext_noop("tapped"), gettext_noop("penalty")
TRADED = gettext_noop("traded")
_KINDS = {"take": CHANGED, "swap": CHANGED, "blind_swap": TRADED, "peek": PEEKED}
_KINDS |= dict.fromkeys(TAPS, TAPPED)

Mark = tuple[str, int | None]  # With who made it, if it is one of a pair.
UNMARKED: Mark = "", None


def unread(scene: BoyoScene) -> list[Moment[BoyoEvent]]:
    """The moves that the viewer has not yet had a turn to read, oldest first.

    That includes what others did during their last turn. A spectator gets one lap.
    """
    view, lap, turns, played = scene.view, [], 0, False
    peeking = view.phase is Phase.PEEK
    for moment in scene.history():
        move = moment.event.move
        is_own = move.seat == view.seat and not moment.auto
        if moment.event.ends_turn:
            turns += 1
            if played or (view.seat is None and turns > len(view.spots)):
                break
            played = is_own
        is_opening = move.do in ("peek", "ready")
        if move.do != "end_turn" and is_opening == peeking and not (played and is_own):
            lap.append(moment)
    return lap[::-1]


def by_turn(moments: list[Moment[BoyoEvent]]) -> list[list[Moment[BoyoEvent]]]:
    """A tap belongs to the turn that it interrupts."""
    turns: list[list[Moment[BoyoEvent]]] = []
    for moment in moments:
        move = moment.event.move
        if turns and (move.do in TAPS or move.seat == turns[-1][0].event.move.seat):
            turns[-1].append(moment)
        else:
            turns.append([moment])
    return turns


def marks(moments: list[Moment[BoyoEvent]]) -> dict[Place, Mark]:
    marked: dict[Place, Mark] = {}
    for moment in moments:
        event = moment.event
        if event.peeked:
            marked.setdefault(event.peeked, (PEEKED, None))
        for place in event.changed:
            marked[place] = kind(event), event.move.seat if event.move.do == "blind_swap" else None
        if event.is_right_tap and event.move.do == "tap_rival":  # The rival holds a new card.
            marked[event.changed[1]] = CHANGED, None
    return marked


def kind(event: BoyoEvent) -> str:
    """The icon for a move, on the spots that it touched and beside its words."""
    return PENALTY if event.is_wrong_tap else _KINDS.get(event.move.do, event.move.do)


def open_peeks(scene: BoyoScene) -> list[Moment[BoyoEvent]]:
    """The peeks to show now. One that an offline tab missed this turn starts when it returns."""
    peeks, gap = [], scene.gap
    for moment in scene.history():
        gap = None if moment.event.ends_turn else gap
        at = max(moment.at, gap.until) if gap and moment.number > gap.after else moment.at
        if scene.now >= at + PEEK_SECONDS:
            break
        if moment.event.seen and moment.event.move.do in ("peek_own", "peek_rival"):
            peeks.append(replace(moment, at=at))
    return peeks[::-1]
