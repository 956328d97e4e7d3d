"""What a BOYO screen keeps of the moves just made: a list, marks on spots, and open peeks."""

from msgspec.structs import replace

from games.boyo.state import BoyoEvent, Phase, Place
from games.boyo.table_rules import PEEK_SECONDS
from games.engine.acts import Moment
from games.engine.text import gettext_noop
from games.screens.boyo.controls import BoyoScene

CHANGED, PEEKED = gettext_noop("changed"), gettext_noop("peeked")
TAPPED, PENALTY = gettext_noop("tapped"), gettext_noop("penalty")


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


def marks(moments: list[Moment[BoyoEvent]]) -> dict[Place, str]:
    marked: dict[Place, str] = {}
    for moment in moments:
        event = moment.event
        if event.peeked:
            marked.setdefault(event.peeked, PEEKED)
        for place in event.changed:
            is_tap = event.move.do == "tap"
            marked[place] = PENALTY if event.is_wrong_tap else TAPPED if is_tap else CHANGED
    return marked


def open_peeks(scene: BoyoScene) -> list[Moment[BoyoEvent]]:
    """Each shows for a few seconds: from the tab's return, if it missed one of this turn's."""
    peeks, gap = [], scene.gap
    for moment in scene.history():
        gap = None if moment.event.ends_turn else gap
        at = max(moment.at, gap.until) if gap and moment.number > gap.after else moment.at
        if scene.now >= at + PEEK_SECONDS:
            break
        if moment.event.seen and moment.event.move.do in ("peek_own", "peek_rival"):
            peeks.append(replace(moment, at=at))
    return peeks[::-1]
