"""What a browser may send: a heartbeat, a click, or the report in `page.py`."""

from typing import Any
from urllib.parse import parse_qsl

import msgspec
from msgspec import Struct

from games.engine.acts import Act
from games.engine.game import AnyGame
from games.engine.moves import MalformedMove, Move, parse_move
from games.engine.text import gettext_noop

PING, PONG = "ping", "pong"
MAX_LENGTH = 1024

SEAT_ACTS = {Act.CONTINUE.value: ("seat",), Act.BACK.value: ("seat",)}


class Click(Struct, frozen=True):
    """A move, and the screen that it was made on."""

    match: int
    seen: int
    move: dict[str, Any]

    def move_for(self, game: AnyGame, seat: int) -> Move:
        # The seat comes from the session. Whatever the browser says of it is overwritten.
        return parse_move(self.move | {"seat": seat}, {**game.seat_verbs, **SEAT_ACTS})


def read_click(text: str | None) -> Click:
    if text is not None and len(text) > MAX_LENGTH:
        raise MalformedMove(gettext_noop("That message is too long."))
    try:
        return msgspec.json.decode(text or "", type=Click)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise MalformedMove(
            gettext_noop("The table didn’t understand that. Try reloading the page.")
        ) from None


def read_last_seen(query: bytes, match_id: int | None) -> int | None:
    """The last entry of this match that a returning tab says it received."""
    said = dict(parse_qsl(query[:MAX_LENGTH].decode("latin-1")))
    seen = said.get("seen", "")
    return int(seen) if said.get("match") == str(match_id) and seen.isdecimal() else None
