from collections.abc import Collection

from django import template

from accounts.models import User
from games.clubs.services import overview
from games.models import Room
from games.screens.qr import qr_code

register = template.Library()
register.filter(qr_code)


@register.simple_tag
def waiting_in_clubs(user: object, shown: Collection[Room]) -> overview.Waiting | None:
    return overview.waiting_for(user, shown) if isinstance(user, User) else None
