"""Limits on a real Redis."""

import signal

import pytest
import redis

from accounts.limits import Limit
from config.runtime import cache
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


@pytest.fixture
def service(settings, monkeypatch):
    with Redis() as service:
        backend = {"BACKEND": "config.runtime.cache.ForgivingRedisCache", "LOCATION": [service.url]}
        settings.CACHES = {"default": backend}
        monkeypatch.setattr(cache.Outage, "until", 0)
        yield service


@pytest.mark.parametrize("commands_before_expiry", [1, 2])
def test_a_count_that_expires_while_it_is_spent_does_not_stay_for_ever(
    commands_before_expiry, service, monkeypatch
):
    limit, execute, sent = Limit("tries", most=5, seconds=600), redis.Redis.execute_command, []
    limit.spend("Jo")

    def execute_then_expire(client, *command, **options):
        answer = execute(client, *command, **options)
        sent.append(command)
        if len(sent) == commands_before_expiry:
            execute(client, "FLUSHDB")
        return answer

    monkeypatch.setattr(redis.Redis, "execute_command", execute_then_expire)
    assert limit.spend("Jo")
    assert limit.spend("Jo")
    with redis.from_url(service.url) as client:
        [key] = client.keys()
        assert client.ttl(key) > 0


def test_limits_hold_with_redis_up_and_down(service):
    limit = Limit("tries", most=2, seconds=600)
    assert [limit.spend("Jo") for _ in range(3)] == [True, True, False]
    service.kill()
    assert [limit.spend("Pia") for _ in range(3)] == [True, True, False]
    for other in range(400):
        limit.spend(other)
    assert limit.is_reached("Pia")


def test_a_redis_that_hangs_is_waited_for_once(service, settings, monkeypatch, caplog):
    settings.CACHES = {"default": settings.CACHES["default"] | {"OPTIONS": {"socket_timeout": 0.1}}}
    monkeypatch.setattr(cache, "REST_SECONDS", 600)
    limit = Limit("hung", most=2, seconds=600)
    service.process.send_signal(signal.SIGSTOP)
    assert [limit.spend("Jo") for _ in range(3)] == [True, True, False]
    assert caplog.text.count("Redis is down") == 1
    service.process.send_signal(signal.SIGCONT)
    cache.Outage.until = 0
    assert limit.spend("Jo")  # Redis has no count for Jo.
