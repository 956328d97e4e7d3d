"""A room's screen for one person: its lobby or its table. Pages and sockets both draw it."""

import time

from msgspec.structs import replace

from games.screens import chat
from games.screens.lobby import lobby_screen
from games.screens.regions import Screen
from games.screens.table import table_screen
from games.screens.viewer import Viewer


def screen_for(viewer: Viewer) -> Screen:
    penalties = viewer.penalties
    screen = table_screen(viewer, viewer.table) if viewer.table else lobby_screen(viewer)
    regions = screen.regions | chat.regions(viewer, penalties)
    # Sanctions run on the wall clock, whatever clock the table runs on.
    ends = [viewer.now + each.until - time.time() for each in penalties if each.until]
    return Screen(screen.layout, regions, min(filter(None, (screen.expires, *ends)), default=None))


def with_new_chat(screen: Screen, viewer: Viewer) -> Screen:
    return replace(screen, regions=screen.regions | {"said": chat.said(viewer)})
