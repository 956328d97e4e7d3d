"""A time zone as iCalendar describes it (RFC 5545, section 3.6.5).

icalendar's own `Timezone.from_tzid` misses offsets that last only a few weeks, and gives a change
forward by the clocks after it, where the standard asks for the clocks before.
"""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import pairwise
from zoneinfo import ZoneInfo

from icalendar import Component, Timezone, TimezoneDaylight, TimezoneStandard

DAY = 24 * 3600


@lru_cache(maxsize=64)
def describe(name: str, first_year: int, last_year: int) -> Timezone:
    zone = ZoneInfo(name)
    start = int(datetime(first_year - 1, 12, 30, tzinfo=UTC).timestamp())
    end = int(datetime(last_year + 1, 1, 2, tzinfo=UTC).timestamp())
    described = Timezone()
    described.add("tzid", name)
    for onset in (start, *_changes(zone, start, end)):
        described.add_component(_observance(zone, onset))
    return described


def _changes(zone: ZoneInfo, start: int, end: int) -> Iterator[int]:
    """Yield the first second of each new UTC offset, as zoneinfo has no list of them."""

    def offset(second: int) -> timedelta | None:
        return datetime.fromtimestamp(second, zone).utcoffset()

    for early, late in pairwise(range(start, end, DAY)):
        if offset(early) != offset(late):
            seconds = range(early, late + 1)
            yield early + bisect_left(seconds, True, key=lambda s: offset(s) != offset(seconds[0]))


def _observance(zone: ZoneInfo, onset: int) -> Component:
    before, after = (datetime.fromtimestamp(second, zone) for second in (onset - 1, onset))
    # Ireland and Morocco call their winter a negative saving, so it is the rise that tells.
    is_daylight = (after.dst() or timedelta()) > (before.dst() or timedelta())
    observance = TimezoneDaylight() if is_daylight else TimezoneStandard()
    observance.add("dtstart", before.replace(tzinfo=None, fold=0) + timedelta(seconds=1))
    observance.add("tzoffsetfrom", before.utcoffset())
    observance.add("tzoffsetto", after.utcoffset())
    observance.add("tzname", after.tzname())
    return observance
