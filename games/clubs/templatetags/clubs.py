from functools import lru_cache

import segno
from django import template

from accounts.models import User
from games.clubs.models import Member
from games.clubs.services import clubs

register = template.Library()


@register.simple_tag
def open_clubs(user: object) -> list[Member]:
    roles = clubs.roles_of(user).filter(club__is_closed=False) if isinstance(user, User) else ()
    return list(roles)


@register.filter
@lru_cache(maxsize=64)
def qr_code(link: str) -> str:
    """For an image's `src`."""
    return segno.make_qr(link).svg_data_uri(border=3, light="#fff", omitsize=True)
