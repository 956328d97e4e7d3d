"""A Redis cache whose counts always expire, and that lets people play while Redis is down."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

REST_SECONDS = 3  # After a failure, so that a page waits for a hung Redis only once.

_INCREASE_IF_THERE = """
if redis.call("EXISTS", KEYS[1]) == 1 then return redis.call("INCRBY", KEYS[1], ARGV[1]) end
"""


class AtomicRedisCache(RedisCache):
    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        """Increment in one step. Django takes two, so a key could return without its expiry."""
        key = self.make_and_validate_key(key, version=version)
        client = self._cache.get_client(key, write=True)
        count: int | None = client.eval(_INCREASE_IF_THERE, 1, key, delta)
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return count


class Outage:
    """When to try Redis again. It is global, as Django makes a cache object for each request."""

    until = 0.0


def _with_local_fallback(name: str) -> Callable[..., Any]:
    def method(self: AtomicRedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            if time.monotonic() >= Outage.until:
                return getattr(AtomicRedisCache, name)(self, *args, **kwargs)
        except RedisError as error:
            logger.warning("Redis is down, so limits are this process's: %s", error)
            Outage.until = time.monotonic() + REST_SECONDS
        # The default of 300 entries would forget counts on a busy site.
        local = LocMemCache("redis-is-down", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        return getattr(local, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(AtomicRedisCache):
    add = _with_local_fallback("add")
    delete = _with_local_fallback("delete")
    get = _with_local_fallback("get")
    get_many = _with_local_fallback("get_many")
    incr = _with_local_fallback("incr")
    set = _with_local_fallback("set")
    set_many = _with_local_fallback("set_many")
