"""A room's chat as frozen values, with what decides who sees and says what."""

from datetime import datetime

from msgspec import Struct

from accounts.models import Ignore, Sanction, SiteSwitches
from accounts.models.conduct import explain
from games.models import Room

LINES_SHOWN = 50


class Line(Struct, frozen=True):
    id: int
    user_id: int | None
    author: str
    is_guest: bool
    text: str
    seat: int | None = None


class Penalty(Struct, frozen=True):
    id: int
    user_id: int
    kind: str
    reason: str
    is_acknowledged: bool
    expires_at: datetime | None

    @property
    def mutes(self) -> bool:
        return self.kind == Sanction.Kind.MUTE

    @property
    def until(self) -> float | None:
        return self.expires_at.timestamp() if self.expires_at and self.mutes else None

    @property
    def explanation(self) -> str:
        return explain(self.kind, self.expires_at, self.reason)


class ChatSnapshot(Struct, frozen=True):
    is_on: bool
    banner: str
    lines: tuple[Line, ...]
    ignored: dict[int, tuple[int, ...]]  # Whom each member has muted.
    penalties: tuple[Penalty, ...]


def read(room: Room, switches: SiteSwitches) -> ChatSnapshot:
    messages = room.chat.select_related("user").reverse()[:LINES_SHOWN]
    ignores = Ignore.objects.filter(user__memberships__room=room)
    ignored: dict[int, tuple[int, ...]] = {}
    for user_id, other_id in ignores.order_by("other_id").values_list("user_id", "other_id"):
        ignored[user_id] = (*ignored.get(user_id, ()), other_id)
    sanctions = Sanction.objects.filter(user__memberships__room=room).to_show()
    return ChatSnapshot(
        is_on=switches.chat,
        banner=switches.banner,
        lines=tuple(
            Line(
                each.pk,
                each.user_id,
                each.author,
                bool(each.user and each.user.is_guest),
                each.text,
            )
            for each in reversed(list(messages))
        ),
        ignored=ignored,
        penalties=tuple(map(_penalty, sanctions)),
    )


def _penalty(sanction: Sanction) -> Penalty:
    return Penalty(
        sanction.pk,
        sanction.user_id,
        sanction.kind,
        sanction.reason,
        sanction.is_acknowledged,
        sanction.expires_at,
    )
