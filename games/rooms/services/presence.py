"""Who is at which table, shared between processes through expiring cache keys."""

from collections.abc import Iterable, Mapping

from django.core.cache import cache

from games import clock

AWAY_AFTER = 6  # Seconds. Long enough for a reload, and for two missed polls.
_KEPT_FOR = 600

Attendee = tuple[int, int]  # A room id and a user id.


def _key(attendee: Attendee) -> str:
    return "seen:{}:{}".format(*attendee)


def publish(seen: Mapping[Attendee, float]) -> None:
    cache.set_many({_key(who): when for who, when in seen.items()}, _KEPT_FOR)


def last_seen(wanted: Iterable[Attendee]) -> dict[Attendee, float]:
    keys = {_key(attendee): attendee for attendee in wanted}
    return {keys[key]: when for key, when in cache.get_many(keys).items()}


def exchange(ours: Mapping[Attendee, float], wanted: Iterable[Attendee]) -> dict[Attendee, float]:
    publish(ours)
    return last_seen(wanted)


def present(wanted: Iterable[Attendee]) -> set[Attendee]:
    return {who for who, when in last_seen(wanted).items() if clock.now() - when <= AWAY_AFTER}


def is_present(room_id: int, user_id: int | None) -> bool:
    return user_id is not None and bool(present([(room_id, user_id)]))
