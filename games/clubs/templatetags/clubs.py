from functools import lru_cache

import segno
from django import template

from accounts.models import User
from games.clubs.models import Member
from games.clubs.services import clubs

register = template.Library()


@register.simple_tag
def open_clubs(user: object) -> list[Member]:
    roles = clubs.listed(user) if isinstance(user, User) else ()
    return [each for each in roles if not each.club.is_closed]


@register.filter
@lru_cache(maxsize=64)
def qr_code(link: str) -> str:
    """Return the link's QR code as a data URI, for an image's `src`."""
    return segno.make_qr(link).svg_data_uri(border=3, light="#fff", omitsize=True)
