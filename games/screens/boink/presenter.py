"""A Boink board as regions."""

from games.boink.rules import BoinkEvent, State
from games.boink.table_rules import TRICK_SECONDS
from games.boink.trick import Trick
from games.boink.view import View
from games.engine.acts import Moment
from games.language import gettext as _
from games.language import ngettext
from games.screens.board import Board, Cue, Names, credited
from games.screens.boink import controls
from games.screens.boink.controls import BoinkScene
from games.screens.boink.lesson import TIPS, controls_for
from games.screens.boink.narration import tell
from games.screens.regions import Region, region

__all__ = ["TIPS", "ZOOMS", "board", "controls_for", "cue", "landmark", "line"]

ZOOMS = False


def board(scene: BoinkScene) -> Board:
    view, names = scene.view, scene.names
    recent = _last_two_tricks(scene)
    lines = tuple(credited(tell(moment.event, names), auto=moment.auto) for moment in recent)
    regions = {f"holding-{seat}": _holding(view, seat) for seat in range(len(view.tricks))} | {
        "tricks": _trick("tricks", view.trick or view.last_trick, scene, recent),
        "last-cards": _trick("last-cards", view.last_trick, scene, recent),
    }
    return Board(
        prompt=controls.prompt(view, names),
        latest=lines[-1] if lines else "",
        happened=lines,
        statuses=[
            ngettext("%(count)d trick", "%(count)d tricks", won) % {"count": won}
            for won in view.tricks
        ],
        regions=regions,
        actions=controls.actions(scene),
        progress=_progress(view),
    )


def cue(event: BoinkEvent, names: Names) -> Cue:
    play = event.trick.plays[-1]
    source = f"card-{play.card}" if play.seat == names.viewer else f"seat-{play.seat}"
    flights = [(source, f"on-{play.card}")]
    if event.cleared:
        winner = f"plate-{event.cleared.winning.seat}"
        flights += [(f"on-{won.card}", winner) for won in event.cleared.plays]
    if play.boink:
        flights.append((f"tokens-{play.seat}", "bank"))
    if event.paid:
        flights.append((f"tokens-{event.overtaken}", f"tokens-{play.seat}"))
    sound = "boink" if play.boink else "token" if event.paid else "card"
    return Cue(tell(event, names), sound, tuple(flights), TRICK_SECONDS if event.finished else 0)


def line(event: BoinkEvent, names: Names) -> str:
    return tell(event, names)


def landmark(event: BoinkEvent, state: State) -> str | None:
    return _("Trick %(number)d") % {"number": sum(state.tricks)} if event.finished else None


def _last_two_tricks(scene: BoinkScene) -> list[Moment[BoinkEvent]]:
    """The plays of the last finished trick and of the one under way, oldest first."""
    moments, finished = [], 0
    for moment in scene.history():
        finished += moment.event.finished
        if finished > 1:
            break
        moments.append(moment)
    return moments[::-1]


def _progress(view: View) -> str:
    """Counts the trick on show, which is the finished one until the next is led."""
    played = {play.seat for play in view.trick.plays} if view.trick else set()
    left = max(size + (seat in played) for seat, size in enumerate(view.hand_sizes))
    done = sum(view.tricks)
    number = max(1, done + bool(view.trick))
    return _("Trick %(number)d of %(tricks)d") % {"number": number, "tricks": done + left}


def _holding(view: View, seat: int) -> Region:
    tokens = view.tokens[seat]
    return region(
        "boink/holding.html",
        seat=seat,
        tokens=tokens,
        label=ngettext("%(count)d token", "%(count)d tokens", tokens) % {"count": tokens},
        hand=view.hand if seat == view.seat else None,
        shown=view.shown[seat] if view.shown and seat != view.seat else None,
        are_played=view.shown_are_played,
    )


def _trick(
    element: str, trick: Trick | None, scene: BoinkScene, recent: list[Moment[BoinkEvent]]
) -> Region:
    events = (moment.event for moment in recent)
    paid = (e.overtaken for e in events if e.paid and trick and e.trick.plays[0] == trick.plays[0])
    return region(
        "boink/trick.html",
        id=element,
        trick=trick,
        finished=trick is not scene.view.trick,
        paid=frozenset(paid),
        names=scene.names.names,
    )
