"""A round of BOYO, and what the table sees of each move in it."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.boyo.rule_set import RULEBOOK, RuleSet
from games.engine.cards import Card
from games.engine.moves import Event, Move
from games.engine.shuffle import Shuffle

Place = tuple[int, int]  # A seat, and one of its spots.


class Phase(StrEnum):
    PEEK = "peek"
    START = "start"  # The seat on turn has done nothing yet.
    DRAWN = "drawn"  # It holds a card from the deck.
    PLACED = "placed"  # It has put a card on the discard pile.
    LAST_TAPS = "last_taps"
    OVER = "over"


TURN_PHASES = (Phase.START, Phase.DRAWN, Phase.PLACED)
TAPS = ("tap", "tap_rival")
THROWS = ("take", "swap", "discard")  # Each puts a turn's card on the discard pile.


class State(Struct, frozen=True, kw_only=True, gc=False):
    hands: tuple[tuple[Card | None, ...], ...]
    deck: tuple[Card, ...]  # Top first.
    discards: tuple[Card, ...]  # Bottom first.
    shuffle: Shuffle
    first: int
    rules: RuleSet = RULEBOOK
    reshuffles: int = 0
    phase: Phase = Phase.PEEK
    peeked: frozenset[Place] = frozenset()
    ready: frozenset[int] = frozenset()
    turns: int = 0  # How many are finished.
    drawn: Card | None = None
    powers: tuple[str, ...] = ()  # The drawn card's, less those used.
    caller: int | None = None
    tapped: bool = False  # Whether a right tap has followed the last turn's discard.

    @property
    def turn(self) -> int | None:
        return (self.first + self.turns) % len(self.hands) if self.phase in TURN_PHASES else None

    @property
    def can_draw(self) -> bool:
        return bool(self.deck) or len(self.discards) > 1

    @property
    def locked(self) -> int | None:
        return self.rules.locked(self.caller)

    @property
    def used_a_power(self) -> bool:
        return self.drawn is not None and self.powers != self.rules.powers_of(self.drawn)

    def points(self) -> list[int]:
        """The points in each seat's hand."""
        return [sum(self.rules.points(card) for card in hand if card) for hand in self.hands]

    def targets(self, seat: int | None) -> list[Place]:
        """The rivals' cards that this seat may aim at."""
        rivals = (rival for rival in range(len(self.hands)) if rival not in (seat, self.locked))
        return [(rival, spot) for rival in rivals for spot in self.occupied(rival)]

    def occupied(self, seat: int) -> list[int]:
        return [spot for spot, card in enumerate(self.hands[seat]) if card]

    def put(self, place: Place, card: Card | None) -> Self:
        seat, spot = place
        hand = (*self.hands[seat][:spot], card, *self.hands[seat][spot + 1 :])
        return replace(self, hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))

    def pull(self) -> tuple[Self, Card]:
        """Lift the deck's top card, first reshuffling the discards if the deck is empty."""
        state = self
        if not state.deck:
            number = state.reshuffles + 1
            deck = state.shuffle.deck(state.discards[:-1], number)
            state = replace(state, deck=deck, discards=state.discards[-1:], reshuffles=number)
        return replace(state, deck=state.deck[1:]), state.deck[0]


class BoyoEvent(Event, frozen=True, kw_only=True):
    discarded: Card | None = None  # The card that went face up on the pile.
    taken: Card | None = None  # The card that came off it.
    changed: tuple[Place, ...] = ()  # Spots that no longer hold what they did.
    peeked: Place | None = None
    reshuffled: bool = False

    @property
    def ends_turn(self) -> bool:
        return self.move.do in ("end_turn", "call")

    @property
    def is_wrong_tap(self) -> bool:
        return self.move.do in TAPS and self.discarded is None

    @property
    def is_right_tap(self) -> bool:
        return self.move.do in TAPS and self.discarded is not None


def tapped_place(tap: Move) -> Place:
    """The card that a tap of either kind says is a match."""
    seat, spot = (tap.seat, tap.spot) if tap.rival is None else (tap.rival, tap.rival_spot)
    assert seat is not None
    assert spot is not None
    return seat, spot
