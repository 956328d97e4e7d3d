"""Boink's view and events as the bot API's JSON types."""

from typing import Any

from msgspec import Struct

from games.boink import rules, trick, view
from games.engine.schema import Card, Event, Rendering


class Play(Struct):
    """A card in a trick, and whether it was played as a Boink."""

    seat: int
    card: Card
    boink: bool


class Trick(Struct):
    """`high` is the highest card of the suit led, and `standing` the Boink that beats it."""

    plays: list[Play]
    high: Play
    standing: Play | None


class BoinkView(Struct):
    """What one seat may see of a round of Boink now."""

    turn: int | None
    hand: list[Card]
    hand_sizes: list[int]
    tokens: list[int]
    tricks: list[int]
    trick: Trick | None
    last_trick: Trick | None


class BoinkEvent(Event, kw_only=True, omit_defaults=True):
    """A card, and what came of it."""

    overtaken: int | None = None
    paid: bool = False
    won_by: int | None = None


def _play(play: trick.Play) -> Play:
    return Play(play.seat, str(play.card), play.boink)


def _trick(each: trick.Trick | None) -> Trick | None:
    if each is None:
        return None
    standing = _play(each.standing) if each.standing else None
    return Trick([_play(play) for play in each.plays], _play(each.high), standing)


def view_of(seen: view.View) -> BoinkView:
    return BoinkView(
        turn=seen.turn,
        hand=[str(card) for card in seen.hand],
        hand_sizes=list(seen.hand_sizes),
        tokens=list(seen.tokens),
        tricks=list(seen.tricks),
        trick=_trick(seen.trick),
        last_trick=_trick(seen.last_trick),
    )


def event_of(event: rules.BoinkEvent, **common: Any) -> BoinkEvent:
    won_by = event.trick.winning.seat if event.finished else None
    return BoinkEvent(overtaken=event.overtaken, paid=event.paid, won_by=won_by, **common)


RENDERING = Rendering(BoinkView, BoinkEvent, view_of, event_of)
