"""The entries of a table's log: moves of the game, and acts of the table around it."""

from enum import StrEnum
from typing import Generic

from msgspec import Struct

from games.engine.moves import EventT, Move
from games.engine.shuffle import Shuffle


class Act(StrEnum):
    """An entry that changes the table and is not a move of its game. Records omit these."""

    DEAL = "deal"
    CONTINUE = "continue"
    PAUSE = "pause"
    RESUME = "resume"
    WAIT = "wait"  # No bot or timer moves until a player has moved, or has said to continue.
    STAND_IN = "stand_in"
    LEAVE = "leave"
    BACK = "back"
    HAND_OVER = "hand_over"
    WAKE = "wake"  # A later deadline, after time that the players could not use.
    DELEGATE = "delegate"  # At a slow table, the seat leaves its forced moves to the table.
    RECLAIM = "reclaim"
    CLOSE = "close"
    VOID = "void"  # Staff stepped in, so the match goes on unrated.
    WALKOVER = "walkover"  # It ends in a win for the only one who has not walked out.


ACTS = frozenset(Act)


class Entry(Struct, frozen=True, gc=False):
    """One line of the log. Times are seconds since the epoch."""

    number: int
    move: Move
    at: float
    auto: bool = False  # A timer, a stand-in or a slow table made it for the player.
    shuffle: Shuffle | None = None  # Comes with a deal.
    deadline: float | None = None  # The deadline in force after this entry.


class Moment(Struct, Generic[EventT], frozen=True, gc=False):
    """A move of the game as one seat witnessed it, with its place and time in the log."""

    number: int
    at: float
    event: EventT
    auto: bool = False
