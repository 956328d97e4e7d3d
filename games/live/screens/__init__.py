"""A room's screen for one person, as a tree of parts. Pages and sockets both draw it."""

import time

from games.engine.parts import Part
from games.live.screens.lobby import lobby
from games.live.screens.look import Kept, Look
from games.live.screens.table import table_screen

__all__ = ["Kept", "Look", "screen_for"]


def screen_for(look: Look) -> tuple[Part, float | None]:
    """The screen, and the time at which it changes even if nothing happens."""
    screen, expires = table_screen(look, look.table) if look.table else (lobby(look), None)
    # Sanctions run on the wall clock, whatever clock the table runs on.
    ends = [look.now + each.until - time.time() for each in look.penalties if each.until]
    return screen, min(filter(None, (expires, *ends)), default=None)
