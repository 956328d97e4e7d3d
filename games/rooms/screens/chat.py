"""The chat, and what this viewer has to be told."""

from games.models.chat import MAX_MESSAGE
from games.rooms.screens.viewer import Viewer
from games.rooms.services.chat import QUICK_PHRASES
from games.rooms.services.chat_snapshot import Penalty
from games.screens.regions import Region, region


def said(viewer: Viewer) -> Region:
    room, chat = viewer.room, viewer.room.chat
    return region(
        "rooms/said.html",
        code=room.code,
        lines=chat.lines,
        tags_guests=room.tags_guests,
        is_on=chat.is_on,
        ignored=chat.ignored.get(viewer.user_id, ()),
        phrases=QUICK_PHRASES,
    )


def regions(viewer: Viewer, penalties: list[Penalty]) -> dict[str, Region]:
    room, chat = viewer.room, viewer.room.chat
    return {
        "said": said(viewer),
        "compose": region(
            "rooms/chat.html#compose",
            code=room.code,
            is_on=chat.is_on,
            muted=next((viewer.explain(each) for each in penalties if each.mutes), ""),
            quick_only=room.door.quick_chat_only,
            phrases=QUICK_PHRASES,
            max_length=MAX_MESSAGE,
        ),
        "warnings": region(
            "rooms/chat.html#warnings",
            is_host=viewer.is_host,
            banner=chat.banner,
            unread=tuple((p.id, viewer.explain(p)) for p in penalties if not p.is_acknowledged),
        ),
    }
