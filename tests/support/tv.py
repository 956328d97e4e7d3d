"""Televisions, as far as their page and socket go."""

import re
from uuid import uuid4

from django.test import Client

from games.models import Room
from games.tv.services import access, attaching
from tests.support.sockets import Tab, room_socket


def code_on(response):
    found = re.search(r'data-room-code="(\w+)"', response.text)
    return found and found[1]


class Television:
    """A browser at /tv/ that has had its one press."""

    def __init__(self, client=None):
        self.client = client or Client()
        self.press()

    def press(self, **fields):
        return self.client.post("/tv/", fields, follow=True, headers={"Press-Id": uuid4().hex})

    @property
    def key(self):
        return self.client.cookies[access.COOKIE].value

    @property
    def page(self):
        return self.client.get("/tv/")

    @property
    def room(self):
        """The one that its page would connect to."""
        found = re.search(r'data-socket="/ws/tv/(\w+)/"', self.page.text)
        return found and Room.objects.get(code=found[1])


def attached(room, client=None):
    television = Television(client)
    attaching.attach(room, room.host, television.room.code)
    return television


class TelevisionTab(Tab):
    def __init__(self, site, key, room, path="/tv/{code}/", origin=None, language="en", also=""):
        self.room, self.frames, self.close_code = room, [], None
        headers = {"Cookie": f"{access.COOKIE}={key}; {also}", "Accept-Language": language}
        self._connection = room_socket(site, path.format(code=room.code), "", headers, origin)
        self.socket = self._connection.__enter__()
        self.read()
