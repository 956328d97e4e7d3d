"""One open page: what it watches, and whether anyone is looking at it.

A room's page speaks over its table's socket, and any other over `page_socket.py`.
"""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from games import clock, watches
from games.live.messages import MAX_LENGTH
from games.rooms.services import presence
from games.watches import Watched

PREFIX = "page "  # Of a message either way.
MOST_WATCHES = 8
LOOKING_SECONDS = 60  # After a touch. It runs out here, as a phone may fall asleep without a word.


class Report(Struct, frozen=True):
    path: str
    watches: Annotated[list[str], Meta(max_length=MOST_WATCHES)]
    looking_for: Annotated[float, Meta(ge=0, le=LOOKING_SECONDS)]


def read_report(text: str | None) -> Report | None:
    if text is None or len(text) > MAX_LENGTH or not text.startswith(PREFIX):
        return None
    try:
        return msgspec.json.decode(text.removeprefix(PREFIX), type=Report)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


class Page:
    def __init__(self, user_id: int | None, send: Callable[[str], Awaitable[None]]) -> None:
        self.user_id, self._send = user_id, send
        self.watched: dict[str, Watched] = {}  # By token.
        self.places: set[str] = set()  # Those of its watches.
        self.place, self.looking_until = "", 0.0
        self._told: dict[str, str] = {}

    def hear(self, report: Report) -> None:
        read = {each: watches.read_token(each, self.user_id) for each in report.watches}
        self.watched = {token: watched for token, watched in read.items() if watched}
        self._told = {token: stamp for token, stamp in self._told.items() if token in self.watched}
        self.places = {watch.place for watch, _pk in self.watched.values() if watch.place}
        self.place = presence.page_place(report.path)
        self.looking_until = clock.now() + report.looking_for

    @property
    def awaits_stamps(self) -> bool:
        return len(self._told) < len(self.watched)

    def news_in(self, stamps: Mapping[str, Mapping[int, str]]) -> dict[str, str]:
        """Those that are new to it, by token. They are given by the watch's name and then by id."""
        return {
            token: stamp
            for token, (watch, pk) in self.watched.items()
            if (stamp := stamps.get(watch.name, {}).get(pk)) is not None
            and stamp != self._told.get(token)
        }

    async def tell(self, news: Mapping[str, str]) -> None:
        self._told.update(news)
        await self._send(PREFIX + json.dumps(news))
