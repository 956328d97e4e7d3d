"""Counts how often an address or a person does something. docs/reference.md lists the limits."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address, ip_network

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from config.runtime import refusals

logger = logging.getLogger(__name__)

# One household has a whole /64, and may use any address in it.
IPV6_PREFIX = 64


def address_of(request: HttpRequest) -> str:
    """Return the visitor's IPv4 address, or their IPv6 network."""
    try:
        address = ip_address(get_adapter(request).get_client_ip(request))
    except (ImproperlyConfigured, PermissionDenied):
        refusals.note(refusals.Cause.FORWARDED_FOR)
        logger.warning(
            "A request was refused, as its X-Forwarded-For (%r) doesn't fit TRUSTED_PROXIES.",
            request.headers.get("X-Forwarded-For"),
        )
        raise PermissionDenied(
            _(
                "This site can’t tell where your request came from. "
                "Its host should check the TRUSTED_PROXIES setting."
            )
        ) from None
    if isinstance(address, IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ip_network((address.packed, IPV6_PREFIX), strict=False))


@dataclass(frozen=True)
class Limit:
    """A rate limit, which allows each key at most `most` uses in `seconds`."""

    name: str
    most: int
    seconds: int

    def spend(self, who: object, uses: int = 1) -> bool:
        """Count the uses, and say whether they are within the limit."""
        key = self._key(who)
        try:
            count = uses if cache.add(key, uses, self.seconds) else cache.incr(key, uses)
        except ValueError:  # The count expired between the two calls.
            return True
        return count <= self.most

    def refund(self, who: object) -> None:
        """Take back a use that turned out not to count."""
        with suppress(ValueError):  # The count has expired.
            cache.decr(self._key(who))

    def used(self, who: object) -> int:
        return int(cache.get(self._key(who), 0))

    def is_reached(self, who: object) -> bool:
        return self.used(who) >= self.most

    def _key(self, who: object) -> str:
        return f"limit:{self.name}:{who}"


NEW_GUESTS = Limit("guests", most=100, seconds=3600)
