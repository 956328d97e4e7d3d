"""A move and its result, and the errors for a malformed or an illegal one."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from games.engine.cards import Card, parse_card
from games.engine.text import gettext_noop, sentence

# Each kind of move in a game, with the keys that it needs.
Verbs = Mapping[str, tuple[str, ...]]


class MalformedMove(ValueError):
    """This is not a move of the game in any position."""


class IllegalMove(Exception):
    """This move can't be made now. The message is written for the player."""


class Move(Struct, frozen=True, gc=False):
    do: str
    seat: int | None = None
    spot: int | None = None
    rival: int | None = None
    rival_spot: int | None = None
    card: Card | None = None

    def as_json(self) -> dict[str, int | str]:
        return {
            key: str(value) if isinstance(value, Card) else value
            for key, value in asdict(self).items()
            if value is not None
        }


class Event(Struct, frozen=True, kw_only=True, gc=False):
    """A move as it is witnessed. Each game adds what came of it in public."""

    move: Move
    seen: Card | None = None  # Set only in the copy that goes to the seat that moved.


# A state is a whole round, with its hidden cards. A view is what one seat may see of it now.
StateT = TypeVar("StateT")
EventT = TypeVar("EventT", bound=Event)
ViewT = TypeVar("ViewT")
StateT_contra = TypeVar("StateT_contra", contravariant=True)
ViewT_co = TypeVar("ViewT_co", covariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)
EventT_contra = TypeVar("EventT_contra", bound=Event, contravariant=True)


class Step(Struct, Generic[StateT, EventT], frozen=True):
    """The result of a move: the new state, what all saw, and a face that only the mover saw."""

    state: StateT
    event: EventT
    secret: Card | None = None

    def witnessed(self, seat: int | None) -> EventT:
        """The event, with its secret if this seat made the move."""
        if self.secret is not None and seat == self.event.move.seat:
            return replace(self.event, seen=self.secret)
        return self.event


def parse_move(data: object, verbs: Verbs) -> Move:
    """Read a move from JSON data, ignoring the keys that it doesn't use."""
    if not isinstance(data, Mapping):
        raise MalformedMove(gettext_noop('A move is an object, such as {"seat": 0, "do": "draw"}.'))
    written = data.get("do")
    do = _find_verb(written, verbs) if isinstance(written, str) else None
    if do is None:
        words = gettext_noop("%(value)s is not a move in this game.")
        raise MalformedMove(sentence(words, value=f"{written!r:.30}"))
    values: dict[str, Any] = {}
    for key in verbs[do]:
        if key not in data:
            words = gettext_noop('The move "%(move)s" needs a "%(key)s".')
            raise MalformedMove(sentence(words, move=do, key=key))
        values[key] = _parse_value(key, data[key])
    return Move(do, **values)


def _find_verb(written: str, verbs: Verbs) -> str | None:
    """Match a verb whatever its case and spacing, so that "END TURN" is "end_turn"."""
    if written in verbs:
        return written
    letters = "".join(written.split()).replace("_", "").lower()
    return next((do for do in verbs if do.replace("_", "") == letters), None)


def _parse_value(key: str, value: object) -> Card | int:
    if key == "card":
        try:
            return parse_card(value)
        except ValueError as error:
            raise MalformedMove(error.args[0]) from None
    if type(value) is not int or value < 0:
        words = gettext_noop('"%(key)s" must be a whole number from 0, not %(value)s.')
        raise MalformedMove(sentence(words, key=key, value=f"{value!r:.30}"))
    return value
