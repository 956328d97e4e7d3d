"""The JSON types of the bot API that all games share. They only ever gain keys."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Meta, Struct

from games.engine import cards, moves

Card = Annotated[str, Meta(description="A rank and a suit, such as 10S or QH, or JOKER.")]
Value = int | str | bool


def card_code(card: cards.Card | None) -> str | None:
    return str(card) if card else None


class Move(Struct, omit_defaults=True):
    """As in a match record. It has only the keys that its kind uses."""

    do: str
    seat: int | None = None
    spot: int | None = None
    rival: int | None = None
    rival_spot: int | None = None
    card: Card | None = None

    @classmethod
    def of(cls, move: moves.Move, *, with_seat: bool = True) -> Self:
        seat = move.seat if with_seat else None
        return cls(move.do, seat, move.spot, move.rival, move.rival_spot, card_code(move.card))


class Event(Struct, kw_only=True, omit_defaults=True):
    round: int
    move: Move
    seen: Card | None = None
    auto: bool = False


class Rendering(NamedTuple):
    view_type: type
    event_type: type
    view_of: Callable[[Any], Any]
    event_of: Callable[..., Any]
