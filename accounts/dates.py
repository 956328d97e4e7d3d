from datetime import date, datetime, timedelta
from datetime import timezone as fixed_zone

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.translation import gettext

register = template.Library()


def spell_out(moment: datetime) -> str:
    # Translators: a Django date format, as in "25 December 2026, 19:30 PST".
    return _format(moment, gettext("j F Y, H:i T"))


@register.filter
def date_and_time(moment: datetime | None) -> str:
    return _element(moment, spell_out(moment)) if moment else ""


@register.filter
def day(moment: datetime | None) -> str:
    if moment is None:
        return ""
    # Translators: a Django date format, as in "25 Dec 2026".
    return _element(moment, _format(moment, gettext("j M Y")))


@register.filter
def day_and_time(moment: datetime | None) -> str:
    if moment is None:
        return ""
    # Translators: a Django date format, as in "25 Dec 2026, 19:30".
    return _element(moment, _format(moment, gettext("j M Y, H:i")))


@register.filter
def weekday_and_time(moment: datetime) -> str:
    # Translators: a Django date format, as in "Friday 25 December 2026, 19:30 PST".
    return _element(moment, _format(moment, gettext("l j F Y, H:i T")))


@register.filter
def calendar_day(when: date) -> str:
    """Format a date, which unlike a moment is the same in every time zone."""
    return dateformat.format(when, gettext("j M Y"))


def _format(moment: datetime, pattern: str) -> str:
    """Format in local time. The offset is fixed, or Django omits the zone in a repeated hour."""
    local = timezone.localtime(moment)
    zone = fixed_zone(local.utcoffset() or timedelta(), local.tzname() or "")
    return dateformat.format(local.replace(tzinfo=zone), pattern)


def _element(moment: datetime, text: str) -> str:
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), text)
