"""Reading a calendar feed with dateutil, and so without the library that wrote it."""

import re
from datetime import UTC, datetime
from io import StringIO

from dateutil.rrule import rrulestr
from dateutil.tz import tzical

from tests.support.groups import row


def go_to(clock, *moment):
    clock.advance(datetime(*moment, tzinfo=UTC).timestamp() - clock.now())


def feed_of(club, user):
    return f"/clubs/calendar/{row(club, user).calendar_key}.ics"


def unfolded(content):
    return content.replace(b"\r\n ", b"").decode()


def zones_in(content):
    return tzical(StringIO(unfolded(content)))


def events_in(content):
    """Each as its lines, by the property's name."""
    bodies = re.findall(r"BEGIN:VEVENT\r\n(.*?)\r\nEND:VEVENT\r\n", unfolded(content), re.DOTALL)
    return [{re.match(r"[\w-]+", line)[0]: line for line in each.split("\r\n")} for each in bodies]


def starts_of(event, zones, until):
    """In UTC, by the feed's own description of the zone."""
    rule = f"{event['DTSTART']}\n{event.get('RRULE', 'RRULE:FREQ=DAILY;COUNT=1')}"
    starts = rrulestr(rule, tzids=zones.get).between(datetime(2000, 1, 1, tzinfo=UTC), until)
    return [each.astimezone(UTC) for each in starts]
