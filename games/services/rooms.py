"""Opening a room, coming and going, and the host's role."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from accounts.models import SiteSwitches, User
from accounts.names import name_key
from games import clock, codes
from games.engine.acts import Act
from games.engine.game import AnyGame
from games.engine.moves import Move
from games.models import Match, Player, Room
from games.services import log, seats
from games.services.editing import editing
from games.services.errors import Refused

MAX_OPEN_ROOMS = 20
MAX_MEMBERS = 60
OPEN_FOR = timedelta(days=1)  # A room left alone for longer stops counting against its host.
LISTED_FOR = timedelta(hours=1)


@transaction.atomic
def create(host: User, game: AnyGame, kind: Room.Kind = Room.Kind.ONLINE) -> Room:
    hosted = host.hosted_rooms.filter(
        is_closed=False, updated_at__gt=clock.now_datetime() - OPEN_FOR
    )
    spent_practice = ~Q(kind=Room.Kind.ONLINE) & ~Q(match__status=Match.Status.PLAYING)
    if hosted.exclude(spent_practice).count() >= MAX_OPEN_ROOMS:
        raise Refused(f"You already host {MAX_OPEN_ROOMS} rooms. Leave one of them first.")
    room = Room(host=host, game_key=game.key, kind=kind)
    if kind != Room.Kind.ONLINE:
        room.timer = 0
    while room.pk is None:
        room.code = codes.new_code()
        if not Room.objects.filter(code=room.code).exists():
            room.save()
    room.members.create(user=host)
    room.seats.create(user=host)
    return room


def player_in(room: Room, user: User) -> Player | None:
    """This person's place in the match that the room is playing."""
    return Player.objects.filter(match=room.match, user=user).first() if room.in_play else None


def why_no_entry(room: Room, user: User | None) -> str | None:
    """For someone who isn't in the room yet. `None` is a visitor, who would come as a guest."""
    barred = user and room.barred.contains(user)
    if user and not barred and player_in(room, user):
        return None
    if barred or (user and user.ignored_by.filter(user=room.host, blocks=True).exists()):
        return "You can’t join this room."
    if room.is_locked:
        return "The host has locked this room. Ask them to unlock it."
    if room.registered_only and (user is None or user.is_guest):
        return "This room is for registered players. Sign in or sign up to join."
    return "This room can’t hold any more people." if room.members.count() >= MAX_MEMBERS else None


def name_is_taken(room: Room, name: str) -> bool:
    """Two people of one name would be told apart by nobody, least of all in a memory game."""
    return room.members.filter(user__name_key=name_key(name)).exists()


def set_door(
    room: Room, host: User, *, is_locked: bool, registered_only: bool, quick_chat_only: bool
) -> None:
    with editing(room, host=host):
        room.is_locked, room.registered_only = is_locked, registered_only
        room.quick_chat_only = quick_chat_only


def enter(room: Room, user: User, *, sit: bool) -> None:
    """Come in, to play or to watch. Someone who left a match in play gets their seat back."""
    with editing(room):
        if not room.members.filter(user=user).exists():
            if reason := why_no_entry(room, user):
                raise Refused(reason)
            room.members.create(user=user)
        if player := player_in(room, user):
            room.seats.get_or_create(user=user)
            with suppress(Refused):  # They may never have left it.
                log.append(player.match, Move(Act.BACK, player.seat))
        elif sit:
            seats.seat_person(room, user)


def leave(room: Room, user: User, *, by_staff: bool = False) -> None:
    with editing(room):
        if by_staff and player_in(room, user):
            void_rating(room)
        _show_out(room, user)


def remove(room: Room, user: User, *, host: User | None, for_good: bool = False) -> None:
    with editing(room, host=host):
        if user == host:
            raise Refused("To leave your own room, press Leave.")
        if player := player_in(room, user):
            require_unrated(player.match) if host else void_rating(room)
        if for_good:
            room.barred.add(user)
        _show_out(room, user)


def require_unrated(match: Match) -> None:
    """A host who could end a rated match, or unseat a rival, would never have to lose one."""
    if match.is_rated:
        raise Refused("Not in a rated match. Anyone may leave, and then places last.")


def void_rating(room: Room) -> None:
    """Staff are about to take a seat or end the match, which must cost nobody a rating."""
    if room.match and room.in_play:
        with suppress(Refused):  # It isn't rated.
            log.append(room.match, Move(Act.VOID))


def _show_out(room: Room, user: User) -> None:
    room.members.filter(user=user).delete()
    room.seats.filter(user=user).delete()
    if player := player_in(room, user):
        with suppress(Refused):  # The match has only just ended.
            _give_up_seat(room, player)
    if room.host_id == user.pk:
        room.host_id = next(iter(_heirs(room)), None)
        room.is_closed = room.host_id is None


def _give_up_seat(room: Room, player: Player) -> None:
    table = log.load(player.match)
    others_play_on = room.seats.exclude(user=None).exists()
    if others_play_on and not table.is_walkover:
        table = log.append(player.match, Move(Act.LEAVE, player.seat))
    if table.is_walkover:
        log.append(player.match, Move(Act.WALKOVER))
    elif not others_play_on:
        log.append(player.match, Move(Act.CLOSE))


def _heirs(room: Room) -> list[int]:
    """Who may become host: the seated first, then by how long they have been here."""
    seated = set(room.seats.values_list("user_id", flat=True))
    return sorted(room.members.values_list("user_id", flat=True), key=lambda pk: pk not in seated)


def replace_absent_host(room_id: int, absent_id: int, present: frozenset[int]) -> None:
    with suppress(Refused), editing(Room(pk=room_id)) as room:
        if room.host_id == absent_id:
            room.host_id = next((pk for pk in _heirs(room) if pk in present), absent_id)


def public_rooms(viewer: User | None) -> QuerySet[Room]:
    if not SiteSwitches.current().public_rooms:
        return Room.objects.none()
    recent = Room.objects.filter(updated_at__gt=clock.now_datetime() - LISTED_FOR)
    listed = recent.filter(is_public=True, is_unlisted=False, is_locked=False)
    if viewer:
        listed = listed.exclude(host__in=viewer.ignores.filter(blocks=True).values("other"))
    return _listing(listed)


def rooms_of(user: User) -> QuerySet[Room]:
    worth_returning = Q(kind=Room.Kind.ONLINE) | Q(match__status=Match.Status.PLAYING)
    return _listing(Room.objects.filter(worth_returning, members__user=user))


def _listing(rooms: QuerySet[Room]) -> QuerySet[Room]:
    rooms = rooms.filter(is_closed=False).select_related("host", "match")
    return rooms.annotate(seated=Count("seats")).order_by("-updated_at")[:MAX_OPEN_ROOMS]
