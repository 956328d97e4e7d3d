"""A worked example for a rules page. Each game plays its own through its rules to draw them."""

from msgspec import Struct

from games.engine.bots import BOT_NAMES
from games.engine.cards import Card
from games.language import gettext as _
from games.screens.board import Names


class DrawnCard(Struct, frozen=True):
    card: Card | None  # None for an empty spot.
    points: int | None = None
    is_lit: bool = False


class Group(Struct, frozen=True):
    """A hand or a pile, with its name above it and perhaps a few words below."""

    label: str
    cards: tuple[DrawnCard, ...]
    note: str = ""
    stamp: str = ""
    tokens: range = range(0)  # A range, as a template can loop over one.
    wins: bool = False


class Picture(Struct, frozen=True):
    caption: str
    groups: tuple[Group, ...]


class Example(Struct, frozen=True):
    title: str
    pictures: tuple[Picture, ...]


def names_with_reader_at(seat: int, seats: int) -> Names:
    names = list(BOT_NAMES[: seats - 1])
    names.insert(seat, _("You"))
    return Names(tuple(names), seat)
