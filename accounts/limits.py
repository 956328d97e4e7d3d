"""Counts how often an address or a person does something. docs/hosting.md lists the limits."""

from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    address: str = get_adapter(request).get_client_ip(request)
    return address


@dataclass(frozen=True)
class Limit:
    """At most `most` uses in `seconds`."""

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

    def is_reached(self, who: object) -> bool:
        return int(cache.get(self._key(who), 0)) >= self.most

    def _key(self, who: object) -> str:
        return f"limit:{self.name}:{who}"


NEW_GUESTS = Limit("guests", most=100, seconds=3600)
