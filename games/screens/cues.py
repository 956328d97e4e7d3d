"""How the entries of a table's log are announced."""

from itertools import islice

from msgspec.structs import replace

from games.engine.acts import Act
from games.engine.moves import Move
from games.engine.table import Table
from games.engine.text import gettext_noop
from games.language import gettext as _
from games.screens.board import Cue, Names
from games.screens.presenters import presenter_of

MAX_CUES = 12
COUNTING_SECONDS = 3.6  # For a round's last move to be seen, and the hands counted where they lie.

_ACTS: dict[str, str] = {
    Act.PAUSE: gettext_noop("The match is paused"),
    Act.RESUME: gettext_noop("The match goes on"),
    Act.STAND_IN: gettext_noop("A bot is standing in for %(name)s"),
    Act.LEAVE: gettext_noop("%(name)s left, and a bot is standing in"),
    Act.BACK: gettext_noop("%(name)s came back"),
    Act.HAND_OVER: gettext_noop("The host gave a seat to %(name)s"),
    Act.CLOSE: gettext_noop("The match was ended"),
    Act.VOID: gettext_noop("A moderator stepped in, so this match is no longer rated"),
    Act.WALKOVER: gettext_noop("All but one have walked out"),
}
_OWN_ACTS = _ACTS | {
    Act.STAND_IN: gettext_noop("A bot is standing in for you"),
    Act.LEAVE: gettext_noop("You left, and a bot is standing in"),
    Act.BACK: gettext_noop("You came back"),
    Act.HAND_OVER: gettext_noop("The host gave a seat to you"),
}


def cues_since(table: Table, since: int | None, names: Names) -> list[Cue]:
    """With no `since`, the viewer has just arrived, and gets the position and not its past."""
    if since is None:
        since = 0 if table.entry.move.do == Act.DEAL else table.number
    recent = list(islice(table.since(since), MAX_CUES))
    return [cue for each in reversed(recent) if (cue := cue_for(each, names))]


def played_since(table: Table, since: int, seat: int | None) -> list[Move] | None:
    """The moves that a seat has made itself, so that its page knows what came of a press.

    `None` if there has been a deal since, which leaves any press behind.
    """
    entries = [each.entry for each in table.since(since)]
    if any(entry.move.do == Act.DEAL for entry in entries):
        return None
    own = (entry for entry in entries if seat is not None and entry.move.seat == seat)
    return [entry.move for entry in own if not entry.auto]


def cue_for(table: Table, names: Names) -> Cue | None:
    """How the table's latest entry is announced to one viewer."""
    move = table.entry.move
    if table.step:
        cue = presenter_of(table.game.key).cue(table.witnessed(names.viewer), names)
        if cue.shout:
            cue = replace(cue, shouter=move.seat)
        return cue if table.match.in_round else replace(cue, hold=COUNTING_SECONDS)
    if move.do == Act.DEAL:
        return Cue(_("Round %(round)d is dealt") % {"round": len(table.match.shuffles)}, "deal")
    words = (_OWN_ACTS if move.seat == names.viewer else _ACTS).get(move.do)
    return Cue(_(words) % {"name": names[move.seat]}, "notice") if words else None


def public_moves(table: Table, names: tuple[str, ...], limit: int) -> list[tuple[int, str]]:
    """This round's latest, numbered and worded as on a spectator's screen: with no hidden face."""

    def words(entry: Table) -> str:
        if entry.step:
            return presenter_of(table.game.key).line(entry.witnessed(None), Names(names, None))
        return cue.text if (cue := cue_for(entry, Names(names, None))) else ""

    return [(each.number, text) for each in islice(table.since(0), limit) if (text := words(each))]
