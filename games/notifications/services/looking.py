"""Whether people are looking at the pages that their notices are about.

A page counts while it is visible and was touched within the last minute.
"""

from collections.abc import Sequence

from games.notifications.models import Notification
from games.rooms.services import presence


def is_looking(user_id: int, path: str) -> bool:
    return bool(presence.present([(presence.page_place(path), user_id)]))


def being_looked_at(notifications: Sequence[Notification]) -> set[Notification]:
    wanted = {each: (presence.page_place(each.path), each.user_id) for each in notifications}
    present = presence.present(wanted.values())
    return {each for each, attendee in wanted.items() if attendee in present}
