"""A club's game nights as an iCalendar feed (RFC 5545 and 7986)."""

from datetime import timedelta

from django.utils.translation import gettext as _
from icalendar import Calendar, Event, vText

from games import clock
from games.clubs.models import Club, Night
from games.clubs.models.night import LENGTH
from games.clubs.services import nights, observances

YEARS_AHEAD = 6  # Of daylight-saving changes. A subscribed calendar reads the feed again daily.
REFRESH = timedelta(hours=12)

_ESCAPES = str.maketrans({"\\": r"\\", ";": r"\;", ",": r"\,", "\n": r"\n"})


class _Text(vText):
    """icalendar takes a backslash and an N in someone's words for a line break."""

    def to_ical(self) -> bytes:
        return self.translate(_ESCAPES).encode()


def write(club: Club, address: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//BOYO & Boink//Clubs//EN")
    calendar.add("version", "2.0")
    calendar.calendar_name = _Text(club.name)
    calendar.add("refresh-interval", REFRESH, {"VALUE": "DURATION"})
    shown = [] if club.is_closed else nights.in_calendar(club)
    year = clock.now_datetime().year
    first_year = min((night.day.year for night in shown), default=year)
    # A calendar must have a component, even when it has no events.
    for zone in sorted({night.zone for night in shown}) or ["UTC"]:
        calendar.add_component(observances.describe(zone, first_year, year + YEARS_AHEAD))
    for night in shown:
        calendar.add_component(_event(night, club, address))
    return bytes(calendar.to_ical())


def _event(night: Night, club: Club, address: str) -> Event:
    event = Event()
    event.add("uid", str(night.uid))
    event.add("dtstamp", night.changed_at)
    event.add("sequence", night.revision)
    summary = _("%(club)s: %(night)s") % {"club": club.name, "night": night.title}
    event.add("summary", _Text(summary))
    event.add("description", _Text(f"{night.note}\n{address}".strip()))
    event.add("url", address)
    event.add("dtstart", night.start_on(night.day))
    event.add("duration", LENGTH)
    if night.is_weekly:
        until = {"until": night.moment_on(night.last_day)} if night.last_day else {}
        event.add("rrule", {"freq": "weekly", **until})
    return event
