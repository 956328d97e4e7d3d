"""Counts how often an address or a person does something. docs/hosting.md lists the limits."""

import logging
from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest
from redis import RedisError

logger = logging.getLogger(__name__)


def address_of(request: HttpRequest) -> str:
    address: str = get_adapter(request).get_client_ip(request)
    return address


@dataclass(frozen=True)
class Limit:
    """At most `most` uses in `seconds`. With the cache down, it lets people play on."""

    name: str
    most: int
    seconds: int

    def spend(self, who: object) -> bool:
        """Count one use, and say whether it is within the limit."""
        key = self._key(who)
        try:
            return cache.add(key, 1, self.seconds) or cache.incr(key) <= self.most
        except ValueError:  # The count expired between the two calls.
            return True
        except RedisError as error:
            logger.warning("The %s limit is not being counted: %s", self.name, error)
            return True

    def is_reached(self, who: object) -> bool:
        try:
            return int(cache.get(self._key(who), 0)) >= self.most
        except RedisError:
            return False

    def _key(self, who: object) -> str:
        return f"limit:{self.name}:{who}"


NEW_GUESTS = Limit("guests", most=100, seconds=3600)
