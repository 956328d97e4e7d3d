"""A room's chat as frozen values, with what decides who sees and says what."""

from collections.abc import Collection, Mapping
from datetime import datetime

from msgspec import Struct

from accounts.models import Ignore, Sanction, SiteSwitches
from accounts.models.conduct import explain
from games.grouping import grouped
from games.models import ChatMessage

LINES_SHOWN = 50


class Line(Struct, frozen=True, cache_hash=True):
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


def read(members: Mapping[int, Collection[int]], switches: SiteSwitches) -> dict[int, ChatSnapshot]:
    """For each room, given its members' user ids."""
    everyone = {user_id for inside in members.values() for user_id in inside}
    ignores = grouped(Ignore.objects.filter(user__in=everyone).order_by("other_id"), "user_id")
    penalties = list(map(_penalty, Sanction.objects.filter(user__in=everyone).to_show()))
    return {
        room_id: ChatSnapshot(
            is_on=switches.chat,
            banner=switches.banner,
            lines=lines(room_id),
            ignored={pk: tuple(each.other_id for each in ignores[pk]) for pk in inside},
            penalties=tuple(each for each in penalties if each.user_id in inside),
        )
        for room_id, inside in members.items()
    }


def lines(room_id: int, after: int = 0) -> tuple[Line, ...]:
    newest = ChatMessage.objects.filter(room=room_id, pk__gt=after).select_related("user").reverse()
    return tuple(
        Line(each.pk, each.user_id, each.author, bool(each.user and each.user.is_guest), each.text)
        for each in reversed(list(newest[:LINES_SHOWN]))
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
