"""Moves written as text. No Django here, so that the bots' measurements run without it."""

from games.engine.cards import parse_card
from games.engine.moves import Move


def move(text):
    """A move written as text: "0 swap 2", "1 play 9S", "0 blind_swap 3 1 2", "reveal"."""
    words = text.split()
    if not words[0].isdigit():
        return Move(words[0])
    seat, do, *rest = words
    if do in ("play", "boink"):
        return Move(do, int(seat), card=parse_card(rest[0]))
    return Move(do, int(seat), *([None] if do == "peek_rival" else []), *map(int, rest))
