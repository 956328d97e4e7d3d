"""Telling members that a table has opened."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games import clock
from games.clubs.models import Table
from games.clubs.notices.common import is_in_a_club, isolated, member_ids, open_clubs_of
from games.models import Member as RoomMember
from games.models import Room
from games.notices import Notice, NoticeKind, Topic, notify, withdraw
from games.person import Person
from games.rooms.services import entry, presence

LASTS = timedelta(hours=1)
MOST_TOLD = 2  # In that hour, or an evening's rush would pester those who stayed away.


def _word(notice: Notice) -> str | None:
    user = notice.user
    rooms = Room.objects.filter(pk=notice.about, club_table__club__in=open_clubs_of(user))
    rooms = rooms.filter(is_closed=False, is_locked=False, matches=None)
    rooms = rooms.exclude(entry.keeping_out([user.pk])).exclude(members__user=user)
    room = rooms.select_related("club_table__club").first()
    if room is None or notice.sender is None or (room.registered_only and user.is_guest):
        return None
    return _("%(name)s has opened a table of %(game)s in %(club)s.") % {
        "name": Person.of(notice.sender).in_sentence,
        "game": room.game.name,
        "club": isolated(room.club_table.club.name),
    }


TOPIC = Topic(
    "club_tables", gettext_lazy("Club tables"), push=True, is_fleeting=True, concerns=is_in_a_club
)
OPENED = NoticeKind("club_table", TOPIC, _word)


def _told_lately(club_id: int) -> QuerySet[Table]:
    return Table.objects.filter(club=club_id, told_at__gt=clock.now_datetime() - LASTS)


def opened(table: Table, host: User) -> None:
    """Call it while changing the club."""
    if _told_lately(table.club_id).count() >= MOST_TOLD:
        return
    table.told_at = now = clock.now_datetime()
    table.save(update_fields=["told_at"])
    inside = RoomMember.objects.filter(room__club_table__club=table.club_id, room__is_closed=False)
    at_tables = {pk for _room, pk in presence.present(inside.values_list("room", "user"))}
    page = presence.page_place(table.club.get_absolute_url())  # It shows the table by itself.
    looking = set(presence.user_ids(page).values_list("user_id", flat=True))
    blocked = set(host.ignores.filter(blocks=True).values_list("other", flat=True))
    notify(
        OPENED,
        member_ids(table.club) - at_tables - looking - blocked,
        about=table.room_id,
        path=table.room.get_absolute_url(),
        by=host,
        expires_at=now + LASTS,
    )


def entered(room: Room, user_id: int) -> None:
    """Any of the club's tables will do."""
    for club_id in Table.objects.filter(room=room).values_list("club", flat=True):
        clear(club_id, [user_id])


def shut(room: Room) -> None:
    if Table.objects.filter(room=room, told_at__gt=clock.now_datetime() - LASTS).exists():
        withdraw(OPENED, about=room.pk)


def clear(club_id: int, user_ids: Collection[int] | None = None) -> None:
    for room_id in _told_lately(club_id).values_list("room", flat=True):
        withdraw(OPENED, about=room_id, user_ids=user_ids)
