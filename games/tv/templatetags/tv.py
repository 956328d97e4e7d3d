from django import template

from accounts.models import User
from games import clock
from games.models import Room
from games.rooms.services import listing
from games.rooms.services.membership import OPEN_FOR
from games.tv.services import access

register = template.Library()

MOST_OFFERED = 3


@register.simple_tag
def rooms_to_show(user: object) -> list[Room]:
    """The rooms that this person hosts and has used lately."""
    if not isinstance(user, User):
        return []
    since = clock.now_datetime() - OPEN_FOR
    hosted = (room for room in listing.rooms_of(user) if room.host_id == user.pk)
    lately = (room for room in hosted if room.updated_at > since)
    return [room for room in lately if access.may_be_shown(room)][:MOST_OFFERED]
