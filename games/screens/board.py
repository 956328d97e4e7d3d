"""What a game's presenter is given, and what it gives back."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, Protocol

from msgspec import Struct

from games.engine.acts import Moment
from games.engine.moves import EventT, Move, StateT_contra, ViewT
from games.engine.options import Options
from games.language import gettext as _
from games.language import signed
from games.screens.regions import Region


class Names(Struct, frozen=True, gc=False):
    """The players' names by seat, and which of them is "you"."""

    names: tuple[str, ...]
    viewer: int | None

    def __getitem__(self, seat: int | None) -> str:
        return "" if seat is None else self.names[seat]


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
    frozen: str | None = None  # Why this viewer can't move, whatever the rules say. Untranslated.
    gap: Gap | None = None


Line = tuple[int | None, str, str]  # Whose move it was, the name of an icon, and the words.


class Turn(Struct, frozen=True, gc=False):
    """Moves that are read together: a player's turn with the taps during it, or a trick."""

    seat: int | None  # Whose colour it wears.
    lines: tuple[Line, ...]
    title: str = ""


class Verdict(Struct, frozen=True, kw_only=True):
    """How a seat's gamble on the round turned out. It is announced once the scores are counted."""

    seat: int
    is_won: bool
    shout: str
    text: str
    stake: str  # What it added to the seat's score, if anything.


class Button(Struct, frozen=True, gc=False):
    """A control that makes a move. Its template translates `label`, `why_not` and `confirm`."""

    id: str
    label: str
    do: str
    why_not: str | None = None
    key: str = ""
    look: str = ""
    needs: str = ""  # What must be picked first.
    ask: str = ""  # The prompt while picking it.
    confirm: str = ""  # A question to put before the move is sent.
    is_hidden: bool = False  # It is there only to answer its key.


class Board(Struct, frozen=True, kw_only=True):
    prompt: str
    latest: str  # The newest thing worth saying.
    happened: tuple[Turn, ...]  # Oldest first.
    statuses: Sequence[str]  # A few words under each name.
    # "holding-N" for what each seat has, perhaps "played-N" for what lies in front of it, and
    # those that the game's middle.html places.
    regions: dict[str, Region]
    actions: Region
    out_of_turn: tuple[Button, ...] = ()  # Those of the actions that need no turn.
    showdowns: Sequence[Region] = ()  # Each seat's cards, beside its score for the round.
    badges: dict[int, str] = {}  # By seat: a word that nobody may miss.
    verdict: Verdict | None = None
    progress: str = ""
    ending: str = ""  # Why the match is over, if not because its rounds have run out.
    expires: float | None = None  # When the board changes even if nobody moves.


class Cue(Struct, frozen=True):
    """How a move is announced: in words, in sound and in motion."""

    text: str
    sound: str = ""
    flights: tuple[tuple[str, str], ...] = ()  # Element ids, from and to.
    hold: float = 0  # Seconds to leave the screen as it is, so that it can be read.
    shout: str = ""  # A word or two, shown large for a moment. It never covers `text`.
    shouter: int | None = None  # The seat that it is shown at.


class Chapter(Struct, frozen=True):
    """A lesson's words, not yet translated."""

    title: str
    about: str
    tips: tuple[str, ...]  # One for each move after its set-up, and one for after them all.


class Presenter(Protocol[StateT_contra, ViewT, EventT]):
    """Turns what a seat may see of one game into what goes on its screen."""

    ZOOMS: bool  # Whether a rival's holding can be enlarged, to aim at a part of it.
    CHAPTERS: dict[str, Chapter]  # By the keys of the game's lessons.

    def board(self, scene: Scene[ViewT, EventT]) -> Board: ...

    def cue(self, event: EventT, names: Names) -> Cue: ...

    def line(self, event: EventT, names: Names) -> str:
        """Words that may stay on a screen, as they name no face that could be hidden again."""

    def landmark(self, event: EventT, state: StateT_contra) -> str | None:
        """A name for the position after this event, if it is worth jumping to in a replay."""

    def controls_for(self, move: Move) -> str:
        """The ids of what to press to make a move, in order and separated by spaces."""

    def rule_set(self, options: Options) -> object:
        """A match's options, in whatever form the game's guide.html reads them."""


def with_auto_note(words: str, *, auto: bool) -> str:
    """A move in words, saying so if a timer or a stand-in made it."""
    return _("%(move)s (played automatically)") % {"move": words} if auto else words


def running_total(totals: Sequence[int], seat: int) -> str:
    """Words for a plate, once a round has been scored."""
    return _("total %(points)s") % {"points": signed(totals[seat])} if any(totals) else ""
