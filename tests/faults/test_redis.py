"""Limits on a real Redis."""

import pytest
import redis

from tests.faults.services import Redis
from tests.support.servers import Server
from tests.support.visitors import Visitor

pytestmark = pytest.mark.faults


class RedisWithPassword(Redis):
    password = "one,two;three"

    @property
    def url(self):
        return f"redis://:{self.password}@127.0.0.1:{self.port}"

    def command(self):
        return [*super().command(), "--requirepass", self.password]


def test_the_password_may_hold_separators(tmp_path):
    with RedisWithPassword() as service, Server(tmp_path, REDIS_URL=service.url) as server:
        assert Visitor(server.url).post("/new/", nickname="Jo", game="boyo").startswith("/r/")
        with redis.from_url(service.url) as client:
            assert client.keys("*limit:guests:127.0.0.1")
