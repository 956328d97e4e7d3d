"""What one seat may see of a BOYO round right now. What it has seen before is `memory`."""

from msgspec import Struct

from games.boyo.legality import objection
from games.boyo.rule_set import RuleSet
from games.boyo.rules import VERBS
from games.boyo.state import Phase, Place, State
from games.engine.cards import Card


class View(Struct, frozen=True, kw_only=True):
    rules: RuleSet
    seat: int | None
    phase: Phase
    turn: int | None
    turns: int
    caller: int | None
    ready: frozenset[int]
    spots: tuple[tuple[bool, ...], ...]  # Whether each holds a card.
    faces: dict[Place, Card]  # Those that are face up for this seat.
    remembered: frozenset[Place] = frozenset()  # In a replay: faces that really lay hidden.
    discard: Card
    deck: int
    drawn: Card | None  # Only for the seat that drew it.
    objections: dict[str, str | None]  # For each kind of move, why this seat can't make it.

    @property
    def locked(self) -> int | None:
        return self.rules.locked(self.caller)

    def may(self, do: str) -> bool:
        return self.objections[do] is None

    def places(self, seat: int) -> list[Place]:
        return [(seat, spot) for spot, occupied in enumerate(self.spots[seat]) if occupied]

    def targets(self) -> list[Place]:
        """The rivals' cards that this seat may aim at."""
        rivals = (seat for seat in range(len(self.spots)) if seat not in (self.seat, self.locked))
        return [place for rival in rivals for place in self.places(rival)]


def view_of(state: State, seat: int | None) -> View:
    return View(
        rules=state.rules,
        seat=seat,
        phase=state.phase,
        turn=state.turn,
        turns=state.turns,
        caller=state.caller,
        ready=state.ready,
        spots=tuple(tuple(card is not None for card in hand) for hand in state.hands),
        faces=_faces(state, seat),
        discard=state.discards[-1],
        deck=len(state.deck),
        drawn=state.drawn if seat is not None and seat == state.turn else None,
        objections={do: objection(state, seat, do) for do in VERBS},
    )


def _faces(state: State, seat: int | None) -> dict[Place, Card]:
    if state.phase is Phase.OVER:
        places = [(owner, s) for owner in range(len(state.hands)) for s in state.occupied(owner)]
    elif seat not in state.ready:
        places = [place for place in state.peeked if place[0] == seat]
    else:
        places = []
    return {(owner, spot): card for owner, spot in places if (card := state.hands[owner][spot])}
