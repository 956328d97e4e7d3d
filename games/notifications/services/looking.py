"""Whether people are looking at the pages that their notices are about."""

from collections.abc import Sequence

from django.urls import is_valid_path

from games.models import Room
from games.notifications.models import Notification
from games.notifications.services.visits import page_at
from games.rooms.services import presence


def being_looked_at(notifications: Sequence[Notification]) -> set[Notification]:
    """Only a room's page says who has it open."""
    codes = {
        each: route.kwargs["code"]
        for each in notifications
        if (route := is_valid_path(page_at(each.path))) and route.url_name == "room"
    }
    rooms = dict(Room.objects.filter(code__in=codes.values()).values_list("code", "pk"))
    wanted = {each: (rooms[code], each.user_id) for each, code in codes.items() if code in rooms}
    present = presence.present(wanted.values())
    return {each for each, attendee in wanted.items() if attendee in present}
