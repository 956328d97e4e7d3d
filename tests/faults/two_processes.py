"""Two servers that share PostgreSQL and Redis, and people who each use one of them."""

import json
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from random import Random
from textwrap import dedent

from websockets.exceptions import ConnectionClosed

from games.bench.screen import Screen
from tests.faults.services import Postgres, Redis
from tests.support.cast import PASSWORD
from tests.support.servers import FAST, Server, manage
from tests.support.sockets import room_socket
from tests.support.visitors import Visitor
from tests.support.waiting import until

PATIENCE = 60

PREAMBLE = """
import json, secrets
from django.forms.models import model_to_dict
from tests.support.cast import PASSWORD, play_out, stacked, table

secrets.randbelow = lambda seats: 0  # Seat 0 goes first.

def users(*names, **rights):
    return [User.objects.create_user(name, password=PASSWORD, **rights) for name in names]

def answer(value):
    print(json.dumps(value))

def scene(room):
    people = dict(room.match.players.exclude(user=None).values_list("user__username", "user"))
    paths = {"room": room.get_absolute_url(), "page": room.match.get_absolute_url()}
    return paths | {"match": room.match_id, "people": people}
"""


@dataclass
class Site:
    one: Server
    two: Server

    def ask(self, script):
        """Run a script among the site's models, and return what it gives to `answer`."""
        arguments = ("shell", "--verbosity=0", "--command", PREAMBLE + dedent(script))
        done = manage(self.one.data_dir, *arguments, **self.one.variables)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@contextmanager
def two_servers(folder, **variables):
    with Postgres(migrated=True) as postgres, Redis() as redis:
        shared = FAST | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url} | variables
        with Server(folder, **shared) as one, Server(folder, **shared) as two:
            yield Site(one, two)
            assert "Traceback" not in one.output + two.output


def signed_in(server, name):
    visitor = Visitor(server.url)
    assert visitor.post("/accounts/login/", login=name, password=PASSWORD) == "/"
    return visitor


class Seat:
    """Someone at a table, whose pages and socket all come from one server."""

    def __init__(self, server, name, scene, closing):
        self.visitor, self.scene = signed_in(server, name), scene
        self.screen, self.is_connected = Screen(), True
        connection = room_socket(server.url, scene["room"], self.visitor.cookie("sessionid"))
        self._socket = closing.enter_context(connection)
        self.wait(lambda: self.screen.seen)

    @property
    def text(self):
        return " ".join(element.text for element in self.screen.elements.values())

    def catch_up(self):
        try:
            with suppress(TimeoutError):
                while True:
                    self.screen.apply(self._socket.recv(0))
        except ConnectionClosed:
            self.is_connected = False

    def wait(self, condition):
        until(lambda: self.catch_up() or condition(), PATIENCE)

    def sees(self, words):
        self.wait(lambda: words in self.text)

    def reaches(self, entry):
        self.wait(lambda: self.screen.seen >= entry)

    def send(self, move, seen):
        self._socket.send(json.dumps({"match": self.scene["match"], "seen": seen, "move": move}))

    def waits_for_turn(self):
        self.wait(lambda: self.screen.click(Random(0)))

    def plays(self, *verbs):
        for do in verbs:
            self.waits_for_turn()
            seen = self.screen.seen
            self.send({"do": do}, seen)
            self.reaches(seen + 1)

    def says(self, text):
        self.visitor.post(f"{self.scene['room']}say/", text=text)
