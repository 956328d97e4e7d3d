"""A room's screen for one person: its lobby or its table. Pages and sockets both draw it."""

import time
from enum import Enum, auto

from games.rooms.screens import chat
from games.rooms.screens.lobby import lobby_screen
from games.rooms.screens.table import play_regions, table_screen
from games.rooms.screens.viewer import Viewer
from games.screens.regions import Screen


class Change(Enum):
    CHAT = auto()  # New lines.
    MOVE = auto()  # A move of the game that doesn't end its round.
    ANY = auto()


def screen_for(viewer: Viewer) -> Screen:
    penalties = viewer.penalties
    screen = table_screen(viewer, viewer.table) if viewer.table else lobby_screen(viewer)
    regions = screen.regions | chat.regions(viewer, penalties)
    # Sanctions run on the wall clock, whatever clock the table runs on.
    ends = [viewer.now + each.until - time.time() for each in penalties if each.until]
    return Screen(screen.layout, regions, min(filter(None, (screen.expires, *ends)), default=None))


def next_screen(old: Screen | None, viewer: Viewer, change: Change) -> Screen:
    """As `screen_for`, without building again what this kind of change can't touch."""
    if old and change is Change.CHAT:
        return Screen(old.layout, old.regions | {"said": chat.said(viewer)}, old.expires)
    if old and change is Change.MOVE and viewer.table and old.expires is None:
        regions, board = play_regions(viewer, viewer.table)
        return Screen(old.layout, old.regions | regions, board.expires)
    return screen_for(viewer)
