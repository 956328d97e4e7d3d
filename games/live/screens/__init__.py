"""A room's screen for one person, as a tree of parts. Pages and sockets both draw it."""

from games.engine.parts import Part
from games.live.screens.lobby import lobby
from games.live.screens.look import Look
from games.live.screens.table import table_screen

__all__ = ["Look", "screen_for"]


def screen_for(look: Look) -> tuple[Part, float | None]:
    """The screen, and the time at which it changes even if nothing happens."""
    return table_screen(look, look.table) if look.table else (lobby(look), None)
