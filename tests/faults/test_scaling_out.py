"""Several processes behind the shipped Caddyfile, on PostgreSQL and Redis."""

import json
import re
import signal
from contextlib import ExitStack

import psutil
import psycopg
import pytest
import redis

from tests.faults.services import Caddy, Postgres, Redis
from tests.support.servers import FAST, Server
from tests.support.sockets import room_socket
from tests.support.visitors import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.faults


class Cluster:
    def __init__(self, folder, stack):
        self.postgres = stack.enter_context(Postgres(migrated=True))
        self.redis = stack.enter_context(Redis())
        self.servers, self._stack = [Server(folder) for _ in range(2)], stack
        upstream = " ".join(f"127.0.0.1:{server.port}" for server in self.servers)
        self.proxy = stack.enter_context(Caddy(upstream))
        self.url = f"https://localhost:{self.proxy.port}"
        shared = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        for server in self.servers:
            server.variables = FAST | shared | {"SITE_URL": self.url, "TRUSTED_PROXIES": "1"}
            stack.enter_context(server)

    def practice(self):
        visitor = Visitor(self.url, self.proxy.tls)
        return visitor, visitor.post("/play/", nickname="Jo", game="boyo", bots=1, profile="Casual")

    def open(self, visitor, room):
        socket = room_socket(self.url, room, visitor.cookie("sessionid"), ssl=self.proxy.tls)
        return self._stack.enter_context(socket)

    def listeners(self):
        """How many processes hear of each room."""
        with redis.from_url(self.redis.url) as client:
            return dict(client.pubsub_numsub(*client.pubsub_channels("*room.*")))


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(tmp_path, stack)


def click(socket, **move):
    """As the first thing on this socket. Returns the match's id."""
    screen = until(lambda: (frame := socket.recv(20)) != "pong" and frame)
    match, seen = (int(re.search(rf'data-{key}="(\d+)"', screen)[1]) for key in ("match", "seen"))
    socket.send(json.dumps({"match": match, "seen": seen, "move": move}))
    return match


def hears(socket, words):
    return until(lambda: words in socket.recv(20), seconds=30)


def test_a_room_has_one_process_and_outlives_it(cluster):
    tables = [cluster.practice() for _ in range(12)]
    for visitor, room in tables:
        first, *others = (cluster.open(visitor, room) for _ in range(3))
        click(first, do="peek", spot=0)
        assert all(hears(other, "Peek at one more card") for other in (first, *others))
    assert list(cluster.listeners().values()) == [1] * len(tables)

    max(cluster.servers, key=lambda each: psutil.Process(each.process.pid).num_fds()).kill()
    until(lambda: len(cluster.listeners()) < len(tables))
    for visitor, room in tables:
        click(socket := cluster.open(visitor, room), do="peek", spot=1)
        hears(socket, "Remember them")


def test_one_tables_commit_does_not_wait_for_anothers(cluster):
    cluster.servers[1].kill()
    (stuck, free) = (cluster.open(*cluster.practice()) for _ in range(2))
    with psycopg.connect(cluster.postgres.url) as blocker:
        blocker.execute("SELECT 1 FROM games_match WHERE id = 1 FOR UPDATE")
        assert click(stuck, do="peek", spot=0) == 1
        blocked = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        until(lambda: blocker.execute(blocked).fetchone()[0])
        click(free, do="peek", spot=0)
        hears(free, "Peek at one more card")
        assert blocker.execute(blocked).fetchone()[0]
    hears(stuck, "Peek at one more card")


def test_people_start_and_play_while_redis_hangs_and_are_heard_of_afterwards(cluster):
    cluster.redis.process.send_signal(signal.SIGSTOP)
    click(socket := cluster.open(*cluster.practice()), do="peek", spot=0)
    hears(socket, "Peek at one more card")
    cluster.redis.process.send_signal(signal.SIGCONT)
    until(lambda: list(cluster.listeners().values()) == [1], seconds=30)
