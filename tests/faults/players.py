"""People who keep playing whatever happens, and keep a note of all that they are shown."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.bench.screen import Screen
from tests.support.visitors import Visitor

OPTIONS = {
    "boyo": {"decks": 1},
    "boink": {"tokens": 3, "deal": "all", "void_boink": True},
}


class Player:
    def __init__(self, visitor, room, seat, random):
        self.visitor, self.room, self.seat, self.random = visitor, room, seat, random
        self.screen, self.socket = Screen(), None
        self.shown = []  # (entry number, what was announced), for each frame.
        self.thinking = 0

    @property
    def is_done(self):
        return self.screen.is_over

    def cut(self):
        if self.socket:
            self.socket.transport.abort()

    async def play(self, sites):
        """Until they are done, reconnecting to any server, as there are no sticky sessions."""
        cookie = {"Cookie": f"sessionid={self.visitor.cookie('sessionid')}"}
        while not self.is_done:
            site = self.random.choice(sites)
            url = f"{site.replace('http', 'ws')}/ws{self.room}"
            with suppress(OSError, WebSocketException):
                async with connect(
                    url, origin=site, additional_headers=cookie, proxy=None
                ) as socket:
                    self.socket = socket
                    await self._play_on(socket)
            await asyncio.sleep(0.3)

    async def _play_on(self, socket):
        self._note(await asyncio.wait_for(socket.recv(), 20))
        while not self.is_done:
            try:
                pause = 0.05 + self.thinking * self.random.random()
                self._note(await asyncio.wait_for(socket.recv(), pause))
            except TimeoutError:
                if click := self.screen.click(self.random, call_rate=0.15):
                    await socket.send(json.dumps(click))
                    self._note(await asyncio.wait_for(socket.recv(), 20))

    def _note(self, frame):
        cues = self.screen.apply(frame)
        self.shown.append((self.screen.seen, cues))


def fill_lobby(site, game, rounds, timer):
    """Two guests and two bots, set up through the site's own pages."""
    host, friend = Visitor(site), Visitor(site)
    room = host.post("/new/", nickname="Host", game=game)
    friend.post(room, nickname="Friend")
    host.post(f"{room}settings/", rounds=rounds, timer=timer, **OPTIONS[game])
    for _ in range(2):
        host.post(f"{room}bots/add/")
    return room, host, friend


def seat_table(site, game, random, rounds, timer):
    room, host, friend = fill_lobby(site, game, rounds, timer)
    host.post(f"{room}start/")
    return [Player(visitor, room, seat, random) for seat, visitor in enumerate((host, friend))]
