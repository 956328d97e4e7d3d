"""The calendar feed keeps to RFC 5545 and 7986."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo, available_timezones

import pytest

from games.clubs.models import Club, Night
from games.clubs.services import calendar_feed, nights
from tests.support.calendars import events_in, feed_of, starts_of, unfolded, zones_in
from tests.support.groups import club_of, night_of

ODD_ZONES = [
    "Africa/Casablanca",  # Back for the few weeks of Ramadan.
    "America/Nuuk",
    "America/Santiago",  # At midnight.
    "Antarctica/Troll",  # By two hours.
    "Asia/Gaza",
    "Asia/Kathmandu",
    "Australia/Lord_Howe",  # By half an hour.
    "Etc/GMT+12",
    "Europe/Berlin",
    "Europe/Dublin",  # With a negative saving.
    "UTC",
]
END = datetime(2034, 1, 1, tzinfo=UTC)
QUARTER, DAY, SECOND = timedelta(minutes=15), timedelta(days=1), timedelta(seconds=1)


def changes_of(zone):
    """Each as its time on the clocks before it, and the offsets before and after."""

    def offsets(first, step, count):
        moments = (first + n * step for n in range(count))
        pairs = pairwise((each, each.astimezone(zone).utcoffset()) for each in moments)
        return [(early, old, new) for (early, old), (_late, new) in pairs if old != new]

    for day, *_ in offsets(datetime(2027, 1, 1, tzinfo=UTC), DAY, 7 * 365):
        for early, old, new in offsets(day, QUARTER, 97):
            yield (early + QUARTER + old).replace(tzinfo=None), old, new


def check_zone(name, monkeypatch):
    night = Night(day=date(2027, 1, 19), time=time(19, 30), zone=name, is_weekly=True)
    monkeypatch.setattr(nights, "in_calendar", lambda club: [night])
    content = calendar_feed.write(Club(name="Club"), "http://testserver/")
    zones, [event] = zones_in(content), events_in(content)
    weeks = (night.start_on(night.day + 7 * n * DAY).astimezone(UTC) for n in range(370))
    assert starts_of(event, zones, END) == [each for each in weeks if each < END], name
    described = zones.get(name)
    for onset, old, new in changes_of(ZoneInfo(name)):
        found = described.utcoffset(onset - SECOND), described.utcoffset(onset)
        assert found == (old, new), (name, onset)


@pytest.mark.parametrize("name", ODD_ZONES)
def test_an_odd_zone_agrees_with_zoneinfo(name, monkeypatch):
    check_zone(name, monkeypatch)


@pytest.mark.faults
def test_every_zone_agrees_with_zoneinfo(monkeypatch):
    for name in sorted(available_timezones() - {"localtime"}):
        check_zone(name, monkeypatch)


def test_an_empty_feed_has_a_component_and_a_typed_refresh_interval(club, mina, client):
    lines = client.get(feed_of(club, mina)).text.split("\r\n")
    assert {"BEGIN:VTIMEZONE", "REFRESH-INTERVAL;VALUE=DURATION:PT12H"} < set(lines)
    assert "BEGIN:VEVENT" not in lines


def test_words_are_escaped_and_folded_whole(mina, client):
    club = club_of(mina, name=r"Up\North, 2")
    night_of(club, mina, name=r"A;\N", note=r"2\North \n " + "é🦊" * 60)
    content = client.get(feed_of(club, mina)).content
    [event], lines = events_in(content), unfolded(content).split("\r\n")
    assert event["SUMMARY"] == r"SUMMARY:Up\\North\, 2: A\;\\N"
    assert event["DESCRIPTION"].startswith(rf"DESCRIPTION:2\\North \\n {'é🦊' * 60}\nhttp")
    assert {r"NAME:Up\\North\, 2", r"X-WR-CALNAME:Up\\North\, 2"} < set(lines)
    assert all(len(line) <= 75 and line.decode() for line in content.splitlines())
