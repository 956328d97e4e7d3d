from datetime import date, datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.translation import gettext

register = template.Library()


def spell_out(moment: datetime) -> str:
    # Translators: a Django date format, as in "25 December 2026, 19:30 PST".
    return dateformat.format(timezone.localtime(moment), gettext("j F Y, H:i T"))


@register.filter
def date_and_time(moment: datetime | None) -> str:
    return _element(moment, spell_out(moment)) if moment else ""


@register.filter
def day(moment: datetime | None) -> str:
    if moment is None:
        return ""
    # Translators: a Django date format, as in "25 Dec 2026".
    return _element(moment, dateformat.format(timezone.localtime(moment), gettext("j M Y")))


@register.filter
def weekday_and_time(moment: datetime) -> str:
    # Translators: a Django date format, as in "Friday 25 December, 19:30 PST".
    return _element(moment, dateformat.format(timezone.localtime(moment), gettext("l j F, H:i T")))


@register.filter
def calendar_day(when: date) -> str:
    """A day that is the same in every time zone."""
    return dateformat.format(when, gettext("j M Y"))


def _element(moment: datetime, text: str) -> str:
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), text)
