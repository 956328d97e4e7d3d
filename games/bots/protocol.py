"""What passes over a socket, and between the arena and a program."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from games.catalog import GAMES
from games.engine import moves
from games.engine.game import AnyGame
from games.engine.moves import MalformedMove, parse_move
from games.engine.schema import Move, Rendering, Value, card_code
from games.engine.table import Table

MAX_LENGTH = 1024
TOO_LONG = f"A message can have up to {MAX_LENGTH:,} characters."

ViewT = TypeVar("ViewT")
EventT = TypeVar("EventT")


RENDERINGS: dict[str, Rendering] = {
    key: import_module(f"games.{key}.ui.schema").RENDERING for key in GAMES
}


class Player(Struct):
    """Whoever has a seat."""

    name: str
    bot: bool


class NoView(Struct, forbid_unknown_fields=True):
    """The view in a lobby."""


class State(Struct, Generic[ViewT, EventT], kw_only=True, tag="state"):
    """Sent on connecting and after every change."""

    match: str | None = None
    number: int = 0
    seat: int | None
    round: int = 0
    over: bool = False
    totals: list[int] = []
    waiting: bool = False
    seconds_left: float | None = None
    view: ViewT
    events: list[EventT] = []
    legal: list[Move] = []
    game: str
    options: dict[str, Value]
    players: list[Player]
    scores: list[list[int]] = []
    paused: bool = False
    stand_in: bool = False
    commitment: Annotated[str | None, Meta(description="SHA-256 of the round's seed.")] = None


class SentMove(Move, forbid_unknown_fields=True, omit_defaults=True):
    """One of the state's `legal` moves. A record's `seat`, `at` and `auto` count for nothing."""

    at: int | None = None
    auto: bool = False

    def made_by(self, game: AnyGame, seat: int) -> moves.Move:
        return parse_move(msgspec.to_builtins(self) | {"seat": seat}, game.seat_verbs)


class Answer(Struct, forbid_unknown_fields=True):
    """A move, with the `match` and `number` of the state that it answers."""

    match: str
    seen: Annotated[int, Meta(ge=0)]
    move: SentMove


class Refusal(Struct, tag="refused"):
    """Why a message was not accepted, or why the socket is about to be closed."""

    error: str


class Invited(Struct, tag="invited"):
    """The bot has a seat in this room, and should open its socket."""

    code: str
    game: str
    options: dict[str, Value]
    ladder: bool


def state_of(
    table: Table,
    seat: int | None,
    since: int,
    match: str,
    players: Sequence[Player],
    seconds_left: float | None = None,
) -> State[Any, Any]:
    """Built from the seat's view and events alone. Events are this round's, after entry `since`."""
    rendering, index = RENDERINGS[table.game.key], len(table.match.shuffles) - 1
    legal = [] if seat is None else table.legal_moves(seat)
    # The rules list a hand in the order of the deal, which a person's screen doesn't show either.
    verbs = list(table.game.verbs)
    legal.sort(key=lambda move: (verbs.index(move.do), str(move.card)))
    events = [
        rendering.event_of(
            moment.event,
            round=index,
            move=Move.of(moment.event.move),
            seen=card_code(moment.event.seen),
            auto=moment.auto,
        )
        for moment in table.moments(seat, since)
    ]
    return State(
        match=match,
        number=table.number,
        seat=seat,
        round=index,
        over=table.over,
        totals=list(table.match.totals),
        waiting=bool(legal) and seat in table.waiting_for,
        seconds_left=seconds_left,
        view=rendering.view_of(table.view(seat)),
        events=events[::-1],
        legal=[Move.of(move, with_seat=False) for move in legal],
        game=table.game.key,
        options=dict(table.match.options),
        players=list(players),
        scores=[list(row) for row in table.match.scores],
        paused=table.paused,
        stand_in=seat in table.stand_ins,
        commitment=table.match.shuffles[-1].commitment,
    )


def read_answer(text: str) -> Answer:
    with _reading(text, 'Send a message such as {"match": "KEY", "seen": 17, "move": {...}}.'):
        return msgspec.json.decode(text, type=Answer)


def read_line(line: bytes) -> Answer | SentMove | None:
    """In the arena, nothing else happens meanwhile, so a move needn't name its state."""
    with _reading(line, "Write a move or null, and anything else to standard error."):
        data = msgspec.json.decode(line, type=dict[str, Any] | None)
        if data is None:
            return None
        return msgspec.convert(data, SentMove) if "do" in data else msgspec.convert(data, Answer)


@contextmanager
def _reading(text: str | bytes, advice: str) -> Iterator[None]:
    if len(text) > MAX_LENGTH:
        raise MalformedMove(TOO_LONG)
    try:
        yield
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise MalformedMove(f"{error}. {advice}") from None
