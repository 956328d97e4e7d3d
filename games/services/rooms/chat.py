"""Talking in a room, and choosing not to listen."""

from accounts.limits import Limit
from accounts.models import Sanction, SiteSwitches, User
from accounts.names import tidy
from games.models import ChatMessage, Room
from games.models.chat import MAX_MESSAGE
from games.services.errors import Refused
from games.services.rooms import people
from games.services.rooms.changes import changing

QUICK_PHRASES = (
    "👍",
    "😂",
    "😮",
    "😭",
    "🎉",
    "Hello!",
    "Nice one!",
    "Oops!",
    "Good game!",
    "Thanks!",
)
MESSAGES = Limit("chat", most=8, seconds=10)


def say(room: Room, user: User, text: str) -> ChatMessage:
    text = tidy(text) if len(text) <= 10 * MAX_MESSAGE else text  # Tidying a huge one is slow.
    if not SiteSwitches.current().chat:
        raise Refused("Chat is switched off on this site.")
    if mute := user.sanctions.in_force().filter(kind=Sanction.Kind.MUTE).first():
        raise Refused(mute.explanation)
    if room.quick_chat_only and text not in QUICK_PHRASES:
        raise Refused("The host has limited chat to the quick phrases.")
    if not text:
        raise Refused("Type a message first.")
    if len(text) > MAX_MESSAGE:
        raise Refused(f"A message can have {MAX_MESSAGE} characters, and this has {len(text)}.")
    if not MESSAGES.spend(user.pk):
        raise Refused("You’re chatting very fast. Wait a few seconds.")
    with changing(room):
        return room.chat.create(user=user, text=text)


def ignore(user: User, other: User, *, blocks: bool) -> None:
    if user == other:
        raise Refused("You can’t mute yourself.")
    user.ignores.update_or_create(other=other, defaults={"blocks": blocks})
    people.redraw_rooms(user)


def stop_ignoring(user: User, other_id: int) -> None:
    user.ignores.filter(other_id=other_id).delete()
    people.redraw_rooms(user)
