"""A Redis cache that lets people sign in and play while Redis is down."""

import logging
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)


def _or_locally(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError as error:
            logger.warning("Redis is down, so limits and presence are this process's: %s", error)
            return getattr(LocMemCache("redis-is-down", {}), name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    add = _or_locally("add")
    delete = _or_locally("delete")
    get = _or_locally("get")
    get_many = _or_locally("get_many")
    incr = _or_locally("incr")
    set = _or_locally("set")
    set_many = _or_locally("set_many")
