"""BOYO's view and events as the bot API's JSON types."""

from typing import Any

from msgspec import Struct

from games.boyo import state, view
from games.engine.schema import Card, Event, Rendering, card_code

Place = tuple[int, int]


class Face(Struct):
    """A card that lies face up for this seat."""

    seat: int
    spot: int
    card: Card


class BoyoView(Struct):
    """What one seat may see of a round of BOYO now. Remembering is the bot's job."""

    phase: state.Phase
    turn: int | None
    turns: int
    caller: int | None
    ready: list[int]
    spots: list[list[bool]]
    faces: list[Face]
    discard: Card
    deck: int
    drawn: Card | None


class BoyoEvent(Event, kw_only=True, omit_defaults=True):
    """A move, and what came of it. Only its mover is told the card that was `seen`."""

    discarded: Card | None = None
    taken: Card | None = None
    changed: list[Place] = []
    reshuffled: bool = False


def view_of(seen: view.View) -> BoyoView:
    return BoyoView(
        phase=seen.phase,
        turn=seen.turn,
        turns=seen.turns,
        caller=seen.caller,
        ready=sorted(seen.ready),
        spots=[list(hand) for hand in seen.spots],
        faces=[Face(*place, str(seen.faces[place])) for place in sorted(seen.faces)],
        discard=str(seen.discard),
        deck=seen.deck,
        drawn=card_code(seen.drawn),
    )


def event_of(event: state.BoyoEvent, **common: Any) -> BoyoEvent:
    return BoyoEvent(
        discarded=card_code(event.discarded),
        taken=card_code(event.taken),
        changed=list(event.changed),
        reshuffled=event.reshuffled,
        **common,
    )


RENDERING = Rendering(BoyoView, BoyoEvent, view_of, event_of)
