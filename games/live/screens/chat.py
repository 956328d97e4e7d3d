"""The chat, a moderator's word to this viewer, and the host's hold on the door."""

from games.engine.parts import Part, group, part
from games.live.screens.look import Look
from games.models.chat import MAX_MESSAGE
from games.services.rooms.chat import QUICK_PHRASES


def chat(look: Look) -> Part:
    room, talk = look.room, look.room.chat
    lines = (
        part(
            f"said-{line.id}",
            "games/chat/line.html",
            code=room.code,
            line=line,
            seat=room.seat_of(line.user_id or 0),
            is_quick=line.text in QUICK_PHRASES,
            is_own=line.user_id == look.user_id,
        )
        for line in talk.lines
        if line.user_id is None or (talk.is_on and (look.user_id, line.user_id) not in talk.ignores)
    )
    muted = next((penalty.explanation for penalty in look.penalties if penalty.mutes), "")
    return part(
        "chat",
        "games/chat/panel.html",
        said=group("said", "said", lines),
        compose=part(
            "compose",
            "games/chat/compose.html",
            code=room.code,
            why_not=muted if talk.is_on else "Chat is switched off on this site.",
            quick_only=room.quick_chat_only,
            phrases=QUICK_PHRASES,
            most=MAX_MESSAGE,
        ),
    )


def warnings(look: Look) -> Part:
    unread = (
        part(f"sanction-{each.id}", "accounts/sanction.html", pk=each.id, text=each.explanation)
        for each in look.penalties
        if not each.is_acknowledged
    )
    text = look.room.chat.banner
    banner = [part("banner", "games/room/banner.html", text=text)] if text else []
    return group("warnings", "warnings", (*banner, *unread))


def door(look: Look) -> Part:
    room = look.room
    switches = (
        ("is_locked", "Lock the room", room.is_locked),
        ("registered_only", "Registered players only", room.registered_only),
        ("quick_chat_only", "Quick phrases only", room.quick_chat_only),
    )
    return part(
        "door", "games/room/door_policy.html", code=room.code, switches=switches * look.is_host
    )
