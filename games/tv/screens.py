"""A room as a television shows it: a watcher's regions, in layouts for the far side of a room."""

from urllib.parse import urlsplit

from django.urls import reverse

from games.engine.table import Table
from games.language import translate
from games.rooms.screens.result import result
from games.rooms.screens.table import play_regions
from games.rooms.screens.viewer import Viewer
from games.rooms.services.directing import HELD
from games.rooms.services.starting import why_not_start
from games.screens.board import Board
from games.screens.house_rules import HouseRules
from games.screens.qr import qr_code
from games.screens.regions import Region, Screen, region


def screen_for(viewer: Viewer) -> Screen:
    screen = _table(viewer, viewer.table) if viewer.table else _lobby(viewer)
    banner = region("tv/parts.html#banner", words=viewer.room.chat.banner)
    return Screen(screen.layout, screen.regions | {"site-banner": banner}, screen.expires)


def _invitation(viewer: Viewer, macro: str) -> Region:
    """A locked room keeps its code to itself, as the picture may be shared in a call."""
    room = viewer.room
    return region(
        f"tv/parts.html#{macro}",
        code="" if room.door.is_locked else room.code,
        picture=qr_code(viewer.origin + reverse("room", args=[room.code])),
        address=urlsplit(viewer.origin).netloc + reverse("join").rstrip("/"),
    )


def _lobby(viewer: Viewer) -> Screen:
    room = viewer.room
    rules = HouseRules.of(room.game, room.options, is_slow=room.is_slow)
    people = sum(bool(person.user_id) for person in room.seats.values())
    regions = {
        "invitation": _invitation(viewer, "invitation"),
        "gathering": region(
            "tv/gathering.html",
            rules=rules,
            seated=tuple(room.seats.values()),
            watching=len(room.watchers),
            host_id=room.host_id,
            host=viewer.host_name,
            away=viewer.away,
            starts_itself=room.is_slow and room.starts_with is not None,
            why_not=HELD if room.is_held else why_not_start(room.game, len(room.seats), people),
        ),
    }
    return Screen(region("tv/lobby.html", site_name=room.site_name), regions)


def _table(viewer: Viewer, table: Table) -> Screen:
    room = viewer.room
    layout = region(
        "tv/table.html",
        game=table.game,
        rules=HouseRules.of(table.game, table.match.options, is_slow=table.is_slow),
        match_id=room.match_id,
        players=room.players,
        own=None,
        zooms=False,
    )
    regions, board = play_regions(viewer, table)
    del regions["actions"], regions["lines"]
    regions |= {
        "ticker": region("tv/parts.html#ticker", words=board.latest or translate(table.game.goal)),
        "code": _invitation(viewer, "small_code"),
        "result": _result(viewer, table, board),
    }
    return Screen(layout, regions, board.expires)


def _result(viewer: Viewer, table: Table, board: Board) -> Region:
    """After a match, the invitation takes the place of a watcher's buttons and recap."""
    watchers = result(viewer, table, board)
    if not table.over:
        return watchers
    own = {
        "onward": "tv/onward.html",
        "invitation": _invitation(viewer, "invitation"),
        "match_id": None,
    }
    return region(watchers.template, **watchers.arguments | own)
