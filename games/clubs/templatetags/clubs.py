from collections.abc import Collection
from functools import lru_cache

import segno
from django import template

from accounts.models import User
from games.clubs.services import overview
from games.models import Room

register = template.Library()


@register.simple_tag
def waiting_in_clubs(user: object, shown: Collection[Room]) -> overview.Waiting | None:
    return overview.waiting_for(user, shown) if isinstance(user, User) else None


@register.filter
@lru_cache(maxsize=64)
def qr_code(link: str) -> str:
    """Return the link's QR code as a data URI, for an image's `src`."""
    return segno.make_qr(link).svg_data_uri(border=3, light="#fff", omitsize=True)
