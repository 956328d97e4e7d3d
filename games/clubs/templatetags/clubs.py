from datetime import datetime
from functools import lru_cache

import segno
from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.translation import gettext

from accounts.models import User
from games.clubs.models import Member
from games.clubs.services import clubs

register = template.Library()


@register.simple_tag
def open_clubs(user: object) -> list[Member]:
    roles = clubs.roles_of(user).filter(club__is_closed=False) if isinstance(user, User) else ()
    return list(roles)


@register.filter
def weekday_and_time(moment: datetime) -> str:
    # Translators: a Django date format, as in "Friday 25 December, 19:30 PST".
    text = dateformat.format(timezone.localtime(moment), gettext("l j F, H:i T"))
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), text)


@register.filter
@lru_cache(maxsize=64)
def qr_code(link: str) -> str:
    """For an image's `src`."""
    return segno.make_qr(link).svg_data_uri(border=3, light="#fff", omitsize=True)
