"""Quiet hours go by the clock on the person's wall, and may run over midnight."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


def first_chance(moment: datetime, start: time, end: time, zone: ZoneInfo) -> datetime:
    """Return `moment` if it isn't quiet, or else when the quiet ends."""

    def is_quiet(when: datetime) -> bool:
        wall = when.astimezone(zone).time()
        return start <= wall < end if start <= end else wall >= start or wall < end

    if not is_quiet(moment):
        return moment
    today = moment.astimezone(zone).date()
    # When the clocks change, a time may come twice or be skipped. Each fold is one reading of it.
    ends = (
        datetime.combine(today + timedelta(days), end.replace(fold=fold), zone).astimezone(UTC)
        for days in range(3)
        for fold in (0, 1)
    )
    return min(each for each in ends if each > moment and not is_quiet(each))
