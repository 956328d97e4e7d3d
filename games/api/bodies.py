"""What the HTTP routes take and give."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from games.engine.schema import Value


class Error(Struct):
    """The body of every refusal."""

    error: str


class Me(Struct):
    name: str
    bot: bool


class Seats(Struct):
    min: int
    max: int


class Option(Struct):
    key: str
    label: str
    default: Value
    choices: list[Value]


class Preset(Struct):
    """A well-known way to play. Pass its `options` when making a room."""

    key: str
    name: str
    options: dict[str, Value]


class Game(Struct):
    """`bots` are the names of the profiles that a room can be given, weakest first."""

    key: str
    name: str
    seats: Seats
    lowest_wins: bool
    options: list[Option]
    presets: list[Preset]
    bots: list[str]


class Games(Struct):
    games: list[Game]


_TIMERS = "Seconds for a turn: 15, 30, 60, or 0 for off. 86400, 259200 or 604800 makes a slow game."


class NewRoom(Struct, forbid_unknown_fields=True):
    game: str
    options: dict[str, Any] = {}
    timer: Annotated[int, Meta(description=_TIMERS)] = 30
    bots: list[str] = []


class RoomLink(Struct):
    """`url` is for people, who can sit down or watch there."""

    code: str
    url: str


class Started(RoomLink):
    match: str


class RoomPaging(Struct, forbid_unknown_fields=True):
    after: Annotated[int, Meta(ge=0, lt=2**63 - 1, description="As in a page's `next`.")] = 0
    limit: Annotated[int, Meta(ge=1, le=100)] = 100


class OwnRoom(RoomLink):
    """`match` is null in the lobby. `seated` is false for a caller who only watches."""

    game: str
    status: Literal["lobby", "playing", "over"]
    match: str | None
    seated: bool
    host: bool
    ladder: bool


class OwnRooms(Struct):
    """In the order of entering them. `next` is the path of the page after, or null on the last."""

    rooms: list[OwnRoom]
    next: str | None


class Paging(Struct, forbid_unknown_fields=True):
    before: Annotated[str, Meta(pattern="^[A-Za-z0-9]*$", description="A match's key.")] = ""
    limit: Annotated[int, Meta(ge=1, le=100)] = 20


class Result(Struct):
    """`place` is null if the match was abandoned or is void."""

    name: str
    bot: bool
    total: int | None
    place: int | None
    participation: Annotated[str | None, Meta(description="stand_in, absent or walked_out.")]


class PastMatch(Struct):
    """`seat` is the caller's, and `players` are listed by seat."""

    key: str
    game: str
    ended_at: datetime | None
    rated: bool
    seat: int
    players: list[Result]
    void: bool


class PastMatches(Struct):
    """The newest first. `next` is the path of the page after, or null on the last."""

    matches: list[PastMatch]
    next: str | None
