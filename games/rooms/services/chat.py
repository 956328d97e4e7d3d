"""Chat messages, and muting or blocking another person."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import Limit
from accounts.models import Sanction, SiteSwitches, User
from accounts.text import tidy
from games.engine.text import gettext_noop
from games.errors import Refused
from games.models import ChatMessage, Room
from games.models.chat import MAX_MESSAGE
from games.rooms.services import people
from games.rooms.services.changes import changing

# Posted and stored as they are here, and translated for each reader.
QUICK_PHRASES = (
    "👍",
    "😂",
    "😮",
    "😭",
    "🎉",
    gettext_noop("Hello!"),
    gettext_noop("Nice one!"),
    gettext_noop("Oops!"),
    gettext_noop("Good game!"),
    gettext_noop("Thanks!"),
)
MESSAGES = Limit("chat", most=8, seconds=10)


def say(room: Room, user: User, text: str) -> ChatMessage:
    text = tidy(text) if len(text) <= 10 * MAX_MESSAGE else text  # Tidying a huge one is slow.
    if not SiteSwitches.current().chat:
        raise Refused(_("Chat is switched off on this site."))
    if mute := user.sanctions.in_force().filter(kind=Sanction.Kind.MUTE).first():
        raise Refused(mute.explanation)
    if room.quick_chat_only and text not in QUICK_PHRASES:
        raise Refused(_("The host has limited chat to the quick phrases."))
    if not text:
        raise Refused(_("Type a message first."))
    if len(text) > MAX_MESSAGE:
        words = ngettext(
            "A message can have %(most)d character, and this has %(length)d.",
            "A message can have %(most)d characters, and this has %(length)d.",
            MAX_MESSAGE,
        )
        raise Refused(words % {"most": MAX_MESSAGE, "length": len(text)})
    if not MESSAGES.spend(user.pk):
        raise Refused(_("You’re chatting very fast. Wait a few seconds."))
    with changing(room, news="said"):
        return room.chat.create(user=user, text=text)


def ignore(user: User, other: User, *, blocks: bool) -> None:
    if user == other:
        raise Refused(_("You can’t mute yourself."))
    user.ignores.update_or_create(other=other, defaults={"blocks": blocks})
    people.redraw_rooms(user)


def stop_ignoring(user: User, other_id: int) -> None:
    user.ignores.filter(other_id=other_id).delete()
    people.redraw_rooms(user)
