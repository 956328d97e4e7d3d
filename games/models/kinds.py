"""What differs between kinds of room. A feature that deals its own matches supplies a kind."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec import Struct

from config.runtime.hooks import Hook


class RoomKind(Struct, frozen=True, kw_only=True):
    key: str
    label: StrOrPromise
    # Seconds that its table stands still before it plays on with nobody connected. With `None` it
    # waits for a player.
    unattended_after: float | None = None
    no_show_seconds: float = 15  # Before a bot plays for someone who never came.
    unwatched_pace: float = 0  # The share of their usual time that bots take with no person there.
    # Set if its parent page is the only way in, and says where to go next. Not yet translated.
    parent_label: str = ""
    why_no_hints: str = ""  # Set if its matches never give any. Not yet translated.
    # For leaving a match that has a `secret_until`, or `why_no_hints`. Not yet translated.
    leaving_warning: str = ""
    # Regions for its result: what replaces the podium for a player, and what is offered next.
    recap: str = ""
    onward: str = "rooms/after_match.html"

    @property
    def must_finish(self) -> bool:
        """Whether stand-ins play it out, even if everyone leaves."""
        return self.unattended_after is not None

    @property
    def is_entered_by_parent(self) -> bool:
        return bool(self.parent_label)


ONLINE = RoomKind(key="online", label=_("Online"))
PRACTICE = RoomKind(key="practice", label=_("Practice"))
LESSON = RoomKind(key="lesson", label=_("Lesson"))

ROOM_KIND = Hook[RoomKind]("room_kind")


def all_kinds() -> list[RoomKind]:
    return [ONLINE, PRACTICE, LESSON, *ROOM_KIND]


def kind_of(key: str) -> RoomKind:
    """A room of a feature that the site no longer has behaves as a plain one."""
    return next((kind for kind in all_kinds() if kind.key == key), ONLINE)


def kind_choices() -> list[tuple[str, StrOrPromise]]:
    """A callable, so that a new kind needs no migration."""
    return [(kind.key, kind.label) for kind in all_kinds()]
