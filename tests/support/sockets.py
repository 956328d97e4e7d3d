"""A browser tab, as far as its socket goes."""

import json
import re
import socket
from contextlib import suppress
from html import unescape
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.cast import session_of
from tests.support.waiting import until


class _Forgiving(socket.socket):
    """websockets drops what it has just read if the server is gone before it can answer a close."""

    def sendall(self, data):
        with suppress(ConnectionError):
            super().sendall(data)


def forgiving_socket(site):
    address, made = urlsplit(site), _Forgiving()
    made.connect((address.hostname, address.port))
    return made


def room_socket(site, path, session, headers=(), origin=None, **options):
    """To the room at this path, as the browser with this session opens it."""
    if not options.keys() & {"sock", "ssl"}:
        options["sock"] = forgiving_socket(site)
    return connect(
        f"{site.replace('http', 'ws')}/ws{path}",
        origin=origin or site,
        additional_headers={"Cookie": f"sessionid={session}", **dict(headers)},
        proxy=None,
        max_queue=None,
        **options,
    )


def report(tokens=(), path="/", looking_for=0):
    return "page " + json.dumps({"path": path, "watches": [*tokens], "looking_for": looking_for})


def tokens_in(html):
    return re.findall(r'data-watch="([^"]+)"', html)


class Tab:
    def __init__(self, site, user, room, session=None, origin=None, language="en"):
        self.room, self.frames, self.close_code = room, [], None
        self.session = session or (session_of(user) if user else "none")
        self._connection = room_socket(
            site, room.get_absolute_url(), self.session, {"Accept-Language": language}, origin
        )
        self.socket = self._connection.__enter__()
        self.read()

    def close(self):
        self._connection.__exit__(None, None, None)

    def read(self):
        """The frames sent so far. A heartbeat is answered in turn, so it marks their end."""
        before = len(self.frames)
        try:
            try:
                self.socket.send("ping")
            finally:
                while (frame := self.socket.recv(10)) != "pong":
                    self.frames.append(frame)
        except ConnectionClosed as closed:
            self.close_code = closed.rcvd.code if closed.rcvd else 1006
        return "".join(self.frames[before:])

    def send(self, text):
        self.socket.send(text)
        return self.read()

    def click(self, do, seen=None, **keys):
        """Returns the reason for a refusal, or `None` if the move was made."""
        click = {"match": self.room.match_id, "seen": seen or self.seen, "move": {"do": do, **keys}}
        refusal = re.search("<header data-refused>(.*?)</header>", self.send(json.dumps(click)))
        return refusal and unescape(refusal[1])

    @property
    def seen(self):
        self.read()
        return int(re.findall(r'data-seen="(\d+)"', "".join(self.frames))[-1])

    def wait_for(self, text):
        def arrived():
            self._drain()
            return text in unescape("".join(self.frames))

        until(arrived)

    def wait_until_closed(self):
        return until(lambda: self._drain() or self.close_code)

    def _drain(self):
        try:
            while True:
                self.frames.append(self.socket.recv(0))
        except TimeoutError:
            pass
        except ConnectionClosed as closed:
            self.close_code = closed.rcvd.code if closed.rcvd else 1006


class OpenPage(Tab):
    """Any page but a room's."""

    def __init__(self, site, user, tokens=(), session=None, origin=None, **about):
        self.frames, self.close_code = [], None
        self.session = session or (session_of(user) if user else "none")
        self._connection = room_socket(site, "/page/", self.session, origin=origin)
        self.socket = self._connection.__enter__()
        with suppress(ConnectionClosed):
            self.socket.send(report(tokens, **about))
        self.read()

    @property
    def stamps(self):
        """The latest for each token."""
        self._drain()
        news = (json.loads(frame.removeprefix("page ")) for frame in self.frames)
        return {token: stamp for each in news for token, stamp in each.items()}

    def wait_for(self, token, stamp):
        until(lambda: self.stamps.get(token) == stamp)

    def hears_of(self, token, change):
        """Make the change, and wait for the stamp to differ."""
        until(lambda: token in self.stamps)
        before = self.stamps[token]
        change()
        until(lambda: self.stamps[token] != before)
