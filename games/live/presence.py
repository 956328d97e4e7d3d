"""Who is at which table, shared between processes through expiring cache keys."""

import logging
from collections.abc import Iterable, Mapping

from django.core.cache import cache
from redis import RedisError

logger = logging.getLogger(__name__)

AWAY_AFTER = 6  # Seconds. Long enough for a reload, and for two missed polls.
_KEPT_FOR = 600

Attendee = tuple[int, int]  # A room id and a user id.


def _key(attendee: Attendee) -> str:
    return "seen:{}:{}".format(*attendee)


def exchange(seen: Mapping[Attendee, float], wanted: Iterable[Attendee]) -> dict[Attendee, float]:
    """Publish when people were last seen here, and learn when others were seen anywhere."""
    keys = {_key(attendee): attendee for attendee in wanted}
    try:
        if seen:
            cache.set_many({_key(who): when for who, when in seen.items()}, _KEPT_FOR)
        found = cache.get_many(keys) if keys else {}
    except RedisError as error:
        logger.warning("Presence is not being shared: %s", error)
        return {}
    return {keys[key]: when for key, when in found.items()}
