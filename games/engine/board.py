"""What a game is given to draw its board from, and what it gives back."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from games.engine.moves import EventT
from games.engine.parts import Part, part, shared

ViewT = TypeVar("ViewT")


class Names(Struct, frozen=True):
    """The players' names, as one viewer says them."""

    names: tuple[str, ...]
    viewer: int | None

    def who(self, seat: int | None) -> str:
        if seat is None:
            return "The table"
        return "You" if seat == self.viewer else self.names[seat]

    def whom(self, seat: int) -> str:
        return "you" if seat == self.viewer else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.viewer else f"{self.names[seat]}’s"

    def does(self, seat: int, verb: str) -> str:
        """A sentence's start in the present tense: "You win", "Jo wins"."""
        return f"{self.who(seat)} {verb}{'' if seat == self.viewer else 's'}"


class Moment(Struct, Generic[EventT], frozen=True):
    number: int
    at: float
    event: EventT
    auto: bool = False  # A timer or a stand-in made the move.

    def worded(self, words: str) -> str:
        return f"{words} (played automatically)" if self.auto else words


class Gap(Struct, frozen=True):
    """The moves that a tab missed while it was offline."""

    after: int  # The last entry that reached it.
    until: float  # When it came back.


class Scene(Struct, Generic[ViewT, EventT], frozen=True):
    view: ViewT
    history: Callable[[], Iterator[Moment[EventT]]]  # This round's, newest first.
    names: Names
    totals: tuple[int, ...]
    now: float
    frozen: str | None = None  # Why this viewer can't move at all, whatever the rules say.
    gap: Gap | None = None


class Board(Struct, frozen=True, kw_only=True):
    prompt: str
    latest: str  # The newest thing worth saying.
    happened: tuple[tuple[int, str], ...]  # Numbered lines, oldest first.
    statuses: tuple[str, ...]  # A few words under each name.
    holdings: tuple[Part, ...]  # What each seat has in front of it.
    middle: Part
    actions: Part
    showdown: tuple[Part, ...] = ()  # Each seat's cards, beside its score for the round.
    zooms: bool = False  # Whether a rival's holding can be enlarged, to aim at a part of it.
    badges: dict[int, str] = {}  # By seat: a word that nobody may miss.
    progress: str = ""
    expires: float | None = None  # When the board changes even if nobody moves.


class Cue(Struct, frozen=True):
    """How a move is announced: in words, in sound and in motion."""

    text: str
    sound: str = ""
    flights: tuple[tuple[str, str], ...] = ()  # Element ids, from and to.
    hold: float = 0  # Seconds to leave the screen as it is, so that it can be read.
    shout: str = ""  # Shown large, for a moment.


@shared
def button(
    element: str,
    label: str,
    do: str,
    *,
    why_not: str | None = None,
    key: str = "",
    look: str = "",
    needs: str = "",
    ask: str = "",
    confirm: str = "",
) -> Part:
    """A control that makes a move.

    `needs` lists what must be chosen first, and `ask` is the prompt while choosing it.
    `confirm` is a question to put before the move is sent.
    """
    return part(
        element,
        "games/table/button.html",
        label=label,
        do=do,
        why_not=why_not,
        key=key,
        look=look,
        needs=needs,
        ask=ask,
        confirm=confirm,
    )
