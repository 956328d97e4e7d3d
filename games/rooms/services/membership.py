"""Opening a room, coming and going, and the host's role."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import Limit
from accounts.models import User
from games import clock, codes, quotas
from games.engine.acts import Act
from games.engine.game import AnyGame
from games.engine.moves import Move
from games.engine.options import Options
from games.engine.pace import SLOW_FROM
from games.errors import Refused
from games.matches.services import log
from games.models import Match, Player, Room, kinds
from games.rooms.services import entry, last_rules, presence, seats
from games.rooms.services.changes import changing, pass_role
from games.signals import player_unseated, players_seated, room_claimed, staff_stepped_in

MAX_OPEN_ROOMS = 20
OPEN_FOR = timedelta(days=1)  # A room left alone for longer stops counting against its host.
INTERRUPTIONS = Limit("interruptions", most=120, seconds=3600)  # Each is an entry in a log.


@transaction.atomic
def create(
    host: User,
    game: AnyGame,
    kind: kinds.RoomKind = kinds.ONLINE,
    options_by_game: Mapping[str, Options] | None = None,
) -> Room:
    hosted = host.hosted_rooms.filter(
        is_closed=False, updated_at__gt=clock.now_datetime() - OPEN_FOR
    )
    spent_practice = ~Q(kind=kinds.ONLINE.key) & ~Q(match__status=Match.Status.PLAYING)
    slow_match = Q(timer__gte=SLOW_FROM, match__status=Match.Status.PLAYING)
    if hosted.exclude(spent_practice).exclude(slow_match).count() >= MAX_OPEN_ROOMS:
        words = ngettext(
            "You already host %(count)d room. Leave it first.",
            "You already host %(count)d rooms. Leave one of them first.",
            MAX_OPEN_ROOMS,
        )
        raise Refused(words % {"count": MAX_OPEN_ROOMS})
    if kind == kinds.ONLINE:  # Any other kind is dealt at once, and counts as its match.
        quotas.ROOMS.spend(host)
    room = Room(
        host=host, game_key=game.key, kind=kind.key, options_by_game=dict(options_by_game or {})
    )
    if kind != kinds.ONLINE:
        room.timer = 0
    save_with_new_code(room)
    room.members.create(user=host)
    room.seats.create(user=host)
    return room


def save_with_new_code(room: Room) -> None:
    while room.pk is None:
        room.code = codes.new_code()
        if not Room.objects.filter(code=room.code).exists():
            room.save()


def set_door(
    room: Room, host: User, *, is_locked: bool, registered_only: bool, quick_chat_only: bool
) -> None:
    with changing(room, host=host):
        room.is_locked, room.registered_only = is_locked, registered_only
        room.quick_chat_only = quick_chat_only


def enter(room: Room, user: User, *, sit: bool, former: Collection[int] = ()) -> None:
    """Come in, to play or to watch. Someone who left a match in play gets their seat back."""
    with changing(room):
        if not room.members.filter(user=user).exists():
            if reason := entry.why_no_entry(room, user, former):
                raise Refused(reason)
            if entry.player_in(room, user):
                count_interruption(user)
            room.members.create(user=user)
            room.removals.filter(user=user).delete()
        if room.is_unclaimed:
            room.host, room.options_by_game = user, last_rules.of(user)
            room_claimed.send(Room, room=room, host=user)
        if player := entry.player_in(room, user):
            room.seats.get_or_create(user=user)
            with suppress(Refused):  # They may never have left it.
                log.append(player.match, Move(Act.BACK, player.seat))
            players_seated.send(Match, match=player.match, users=[user])
        elif sit:
            seats.ask_for_seat(room, user)


def count_interruption(user: User) -> None:
    if not INTERRUPTIONS.spend(user.pk):
        raise Refused(_("You have interrupted play very often. Try again in an hour."))


def leave(room: Room, user: User, *, by_staff: bool = False) -> None:
    with changing(room):
        _remove_member(room, user, by_staff=by_staff)


def remove(room: Room, user: User, *, host: User | None, for_good: bool = False) -> None:
    """Remove someone, and with `for_good` bar them. With no `host`, a moderator is acting."""
    with changing(room, host=host):
        if user == host:
            raise Refused(_("To leave your own room, press Leave."))
        is_inside = room.members.filter(user=user).exists()
        if is_inside and (player := entry.player_in(room, user)):
            if host:
                require_unrated(player.match)
            player_unseated.send(Match, player=player)
        if for_good:
            room.barred.add(user)
        room.removals.update_or_create(user=user, defaults={"by_staff": host is None})
        _remove_member(room, user, by_staff=host is None)


def require_unrated(match: Match) -> None:
    """Refuse in a rated match, where a host could end it or unseat a rival to avoid a loss."""
    if match.is_rated:
        raise Refused(_("Not in a rated match. Anyone may leave, and then places last."))


def void_rating(room: Room) -> None:
    """Make the match unrated before staff take a seat or end it, so that nobody loses points."""
    if room.match and room.in_play:
        staff_stepped_in.send(Match, match=room.match)
        with suppress(Refused):  # It isn't rated.
            log.append(room.match, Move(Act.VOID))


def _remove_member(room: Room, user: User, *, by_staff: bool) -> None:
    was_inside, _counts = room.members.filter(user=user).delete()
    room.seats.filter(user=user).delete()
    if was_inside and (player := entry.player_in(room, user)):
        if by_staff or room.is_held:  # Nobody has to sit out a moderator's pause.
            void_rating(room)
        with suppress(Refused):  # The match has only just ended, or is damaged.
            _give_up_seat(room, player)
    seats.seat_queue(room)
    if room.host_id == user.pk:
        members = room.members.values_list("room_id", "user_id")
        _choose_next_host(room, {user_id for _room, user_id in presence.present(members)})
        room.is_closed = room.host_id is None
        if room.is_closed and room.match and room.in_play:
            with suppress(Refused):  # It has just ended, unless added bots were playing on.
                log.append(room.match, Move(Act.CLOSE))
    elif room.host_id is None and not room.members.filter(on_duty=False).exists():
        room.is_closed = not room.matches.filter(status=Match.Status.PLAYING).exists()


def _give_up_seat(room: Room, player: Player) -> None:
    table = log.load(player.match)
    others_play_on = room.traits.must_finish or room.seats.exclude(user=None).exists()
    if others_play_on and not table.is_walkover:
        table = log.append(player.match, Move(Act.LEAVE, player.seat))
    if table.is_walkover:
        log.append(player.match, Move(Act.WALKOVER))
    elif not others_play_on:
        log.append(player.match, Move(Act.CLOSE))


def _choose_next_host(room: Room, present: Collection[int]) -> None:
    """Prefer a person to a bot, then whoever is present, then seated, then the longest here."""
    seated = set(room.seats.values_list("user_id", flat=True))
    heirs = room.members.filter(on_duty=False, is_invited=False)
    is_bot = dict(heirs.values_list("user_id", "user__is_bot"))
    heir = min(
        is_bot, key=lambda pk: (is_bot[pk], pk not in present, pk not in seated), default=None
    )
    pass_role(room, heir)


def replace_absent_host(room_id: int, absent_id: int, present: frozenset[int]) -> None:
    with suppress(Refused), changing(Room(pk=room_id)) as room:
        if room.host_id == absent_id:
            _choose_next_host(room, present)
