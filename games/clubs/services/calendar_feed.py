"""A club's game nights as an iCalendar feed."""

from datetime import date, timedelta

from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone

from games import clock
from games.clubs.models import Club, Night
from games.clubs.models.night import LENGTH
from games.clubs.services import nights

YEARS_AHEAD = 6  # Of daylight-saving changes. A subscribed calendar reads the feed again daily.


def write(club: Club, address: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//BOYO & Boink//Clubs//EN")
    calendar.add("version", "2.0")
    calendar.calendar_name = club.name
    calendar.refresh_interval = timedelta(hours=12)
    planned = [] if club.is_closed else list(nights.kept(club))
    for zone in sorted({night.zone for night in planned}):
        first = min(night.day.year for night in planned)
        calendar.add_component(_zone(zone, first, clock.now_datetime().year + YEARS_AHEAD))
    for night in planned:
        calendar.add_component(_event(night, club, address))
    return bytes(calendar.to_ical())


def _zone(name: str, first_year: int, last_year: int) -> Timezone:
    first, last = date(first_year - 1, 12, 30), date(last_year, 12, 31)
    return Timezone.from_tzid(name, first_date=first, last_date=last)


def _event(night: Night, club: Club, address: str) -> Event:
    event = Event()
    event.add("uid", str(night.uid))
    event.add("dtstamp", night.changed_at)
    event.add("sequence", night.revision)
    event.add("summary", _("%(club)s: %(night)s") % {"club": club.name, "night": night.title})
    event.add("description", f"{night.note}\n{address}".strip())
    event.add("url", address)
    event.add("dtstart", night.start_on(night.day))
    event.add("duration", LENGTH)
    if night.is_weekly:
        event.add("rrule", {"freq": "weekly"})
    return event
