"""What one seat may see of a Boink round."""

from collections.abc import Iterable

from msgspec import Struct

from games.boink.rules import VERBS, State, objection
from games.boink.trick import Trick, strength
from games.engine.cards import Card

# Colours alternate, so that neighbouring suits are easy to tell apart.
_SUIT_ORDER = "SHCD"


class View(Struct, frozen=True, kw_only=True):
    seat: int | None
    turn: int | None
    hand: tuple[Card, ...]  # Sorted.
    hand_sizes: tuple[int, ...]
    tokens: tuple[int, ...]
    tricks: tuple[int, ...]
    trick: Trick | None
    last_trick: Trick | None
    shown: tuple[tuple[Card, ...], ...] = ()  # In a replay: cards to lay out at each seat.
    shown_are_played: bool = False
    objections: dict[tuple[str, Card], str | None]  # Filled while it is this seat's turn.

    def cards_for(self, do: str) -> list[Card]:
        return [card for card in self.hand if self.objections.get((do, card), "") is None]


def arrange(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), strength(card))))


def view_of(state: State, seat: int | None) -> View:
    hand = () if seat is None else state.hands[seat]
    objections = {}
    if seat is not None and seat == state.turn:
        objections = {(do, card): objection(state, seat, do, card) for do in VERBS for card in hand}
    return View(
        seat=seat,
        turn=state.turn,
        hand=arrange(hand),
        hand_sizes=tuple(map(len, state.hands)),
        tokens=state.tokens,
        tricks=state.tricks,
        trick=state.trick,
        last_trick=state.last_trick,
        objections=objections,
    )
