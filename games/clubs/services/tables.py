"""A club's tables: ordinary rooms, whose matches count toward its season."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import (
    BooleanField,
    Exists,
    ExpressionWrapper,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
)

from accounts.models import User
from games import clock
from games.catalog import GAMES
from games.clubs.models import Club, Member, Role, Table
from games.clubs.notices import tables as notices
from games.clubs.services.changes import acting, mute_on
from games.engine.pace import SLOW_FROM
from games.errors import Refused
from games.models import Match, Move, Player, Room, Seat
from games.rooms.services import entry, membership
from games.rooms.services.changes import changing, redraw
from games.rooms.services.presence import Attendee

LISTED = 30


def _rooms(club: Club) -> QuerySet[Room]:
    return Room.objects.filter(club_table__club=club, is_closed=False).order_by("pk")


def recent(clubs: Collection[Club], viewer_id: int | None) -> QuerySet[Room]:
    """Return the clubs' recently used rooms, each with whether it `is_shut` to the viewer."""
    since = clock.now_datetime() - membership.OPEN_FOR
    moves = Move.objects.filter(match=OuterRef("match"), at__gt=since)
    rooms = Room.objects.filter(club_table__club__in=clubs, is_closed=False, game_key__in=GAMES)
    is_filling = Q(match=None, updated_at__gt=since - 6 * membership.OPEN_FOR)
    is_slow = Q(timer__gte=SLOW_FROM) & (Q(match__status=Match.Status.PLAYING) | is_filling)
    rooms = rooms.filter(Q(updated_at__gt=since) | Exists(moves) | is_slow)
    seats = Prefetch("seats", Seat.objects.select_related("user__owner", "bot_profile"))
    rooms = rooms.select_related("match", "club_table__club").prefetch_related(seats, "members")
    playing = Player.objects.filter(
        match=OuterRef("match"), match__status=Match.Status.PLAYING, user=viewer_id or 0
    )
    is_shut = entry.keeping_out([viewer_id or 0]) | (Q(is_locked=True) & ~Exists(playing))
    return rooms.annotate(is_shut=ExpressionWrapper(is_shut, BooleanField())).order_by("-pk")


def listed(club: Club, viewer_id: int | None = None) -> QuerySet[Room]:
    return recent([club], viewer_id)[:LISTED]


def open_table(member: Member, host: User) -> Room:
    """Open a room with the club's usual game and rules, which its host may change."""
    with acting(member) as club:
        room = membership.create(host, club.game)
        with changing(room):
            room.options_by_game, room.timer = {club.game_key: dict(club.options)}, club.timer
            room.parent_path = club.get_absolute_url()
            room.barred.set(
                User.objects.filter(club_roles__club=club, club_roles__role=Role.REMOVED)
            )
        table = club.tables.create(room=room)
        notices.clear(club.pk, [host.pk])
        if not mute_on(host):  # They would tell nobody, but use up one of the hour's notices.
            notices.opened(table, host)
        return room


def keep_out(club: Club, user: User) -> None:
    """Bar someone from the club's rooms. They play their match out, so no owner unseats a rival."""
    for room in _rooms(club):
        for each in (*user.bots.filter(memberships__room=room), user):
            with suppress(Refused), changing(room, is_use=False):  # It has just closed.
                room.barred.add(user)
                if not entry.player_in(room, each):
                    membership.leave(room, each)


def remove_barred(room_id: int) -> None:
    """Remove the barred people, and their bots, who were left to finish their match."""
    barred = User.objects.filter(barred_from=room_id)
    for user in User.objects.filter(
        Q(pk__in=barred) | Q(owner__in=barred), memberships__room=room_id
    ):
        with suppress(Refused):  # It has just closed.
            membership.leave(Room(pk=room_id), user)


def visitors(attendees: Collection[Attendee]) -> set[Attendee]:
    """Return the attendees who are at a club's table without being its members."""
    room_ids, user_ids = zip(*attendees, strict=True)
    club_of = dict(Table.objects.filter(room__in=room_ids).values_list("room", "club"))
    current = Member.objects.current().filter(club__in=club_of.values(), user__in=user_ids)
    members = set(current.values_list("club", "user"))
    at_tables = ((room_id, user_id) for room_id, user_id in attendees if room_id in club_of)
    return {(room, user) for room, user in at_tables if (club_of[room], user) not in members}


def redraw_for(member: Member) -> None:
    """Redraw the rooms of someone who has joined or left, to add or remove the link to the club."""
    for room in _rooms(member.club).filter(members__user=member.user_id or 0):
        redraw(room)


def let_in(club: Club, user: User) -> None:
    user.barred_from.remove(*_rooms(club))


def release_all(club: Club) -> None:
    for room in _rooms(club):
        with suppress(Refused), changing(room, is_use=False):  # It has just closed.
            room.parent_path = ""
    club.tables.all().delete()
