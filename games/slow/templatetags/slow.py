"""What the slots need to know."""

from django import template

from accounts.models import User
from games.models import Room
from games.slow.services import bookmarks, tables

register = template.Library()
register.simple_tag(tables.tables_of, name="slow_tables")


@register.filter
def is_behind_in(user: User, room: Room) -> bool:
    player = bookmarks.player_in(room, user)
    return player is not None and bookmarks.is_behind(player)
