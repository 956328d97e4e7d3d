"""Starting a match, and what its host can do to it."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Max

from accounts.models import User
from games import clock
from games.engine.game import AnyGame
from games.engine.moves import Move
from games.engine.options import Options
from games.engine.table import Act
from games.models import Match, Player, Room, Seat
from games.services import log, rooms, seats
from games.services.editing import editing, require_no_match
from games.services.errors import Refused

ABANDONED_AFTER = timedelta(days=1)


def why_not_start(game: AnyGame, seated: int, people: int) -> str | None:
    if seated < game.seats[0]:
        return f"{game.name} needs at least {game.seats[0]} players. Invite a friend or add a bot."
    if seated > game.max_seats:
        return f"{game.name} seats at most {game.max_seats}. Free {seated - game.max_seats} first."
    return None if people else "Bots don’t play alone: someone must sit down."


def choose_first(seats: int) -> int:
    return secrets.randbelow(seats)


def start(room: Room, host: User) -> Match:
    with editing(room, host=host):
        require_no_match(room)
        seated = list(room.seats.all())
        people = sum(seat.user_id is not None for seat in seated)
        if reason := why_not_start(room.game, len(seated), people):
            raise Refused(reason)
        room.match = _begin(room, seated)
        return room.match


def _begin(room: Room, seated: Sequence[Seat]) -> Match:
    lesson = room.game.lesson if room.kind == Room.Kind.LESSON else None
    match = room.matches.create(
        game_key=room.game_key,
        options=dict(lesson.options if lesson else room.options),
        timer=room.timer,
        first=lesson.first if lesson else choose_first(len(seated)),
        is_lesson=lesson is not None,
    )
    Player.objects.bulk_create(
        Player(
            match=match,
            seat=number,
            user_id=seat.user_id,
            label=seat.bot_name,
            bot="" if seat.user_id else "regular",
        )
        for number, seat in enumerate(seated)
    )
    log.append(match, Move(Act.DEAL), lesson.shuffle if lesson else log.fresh_shuffle())
    return match


@transaction.atomic
def start_practice(user: User, game: AnyGame, bots: int, options: Options | None = None) -> Room:
    room = rooms.create(user, game, Room.Kind.PRACTICE)
    seats.configure(room, user, game, options or {}, timer=0, is_public=False)
    return _fill_and_start(room, user, bots)


@transaction.atomic
def start_lesson(user: User, game: AnyGame) -> Room:
    return _fill_and_start(rooms.create(user, game, Room.Kind.LESSON), user, game.lesson.seats - 1)


def _fill_and_start(room: Room, host: User, bots: int) -> Room:
    for _ in range(bots):
        seats.add_bot(room, host)
    start(room, host)
    return room


def rematch(room: Room, host: User, game: AnyGame) -> None:
    """The same seats again. If they don't suit this game, the lobby opens and says why."""
    with transaction.atomic():
        seats.choose_game(room, host, game)
        with suppress(Refused):
            start(room, host)


@transaction.atomic
def skip_lesson(room: Room, host: User) -> None:
    if room.kind != Room.Kind.LESSON:
        raise Refused("This is not a lesson.")
    if room.in_play:
        direct(room, Move(Act.CLOSE), host=host)
    rematch(room, host, room.game)


def direct(room: Room, move: Move, *, host: User | None) -> None:
    """Pause, resume, close or seat a stand-in, as the host or (with no `host`) a moderator."""
    with editing(room, host=host):
        match = _match_in_play(room)
        if move.seat is not None and not match.players.filter(seat=move.seat).exists():
            raise Refused("There is no such seat at this table.")
        log.append(match, move)


def hand_over(room: Room, host: User, seat: int, user: User) -> None:
    """Give a seat to someone who came back in another browser, and so as another user."""
    with editing(room, host=host):
        match = _match_in_play(room)
        # Whoever gets the seat sees its cards, so a player who is at the table can't lose it.
        if seat not in log.load(match).stand_ins:
            raise Refused("A seat can be given away only while a bot stands in for it.")
        if rooms.player_in(room, user):
            raise Refused(f"{user.name} already has a seat.")
        player = match.players.get(seat=seat)
        if not room.seats.filter(user=player.user).exclude(user=None).update(user=user):
            room.seats.create(user=user)
        player.user = user
        player.save(update_fields=["user"])
        log.append(match, Move(Act.HAND_OVER, seat))


def _match_in_play(room: Room) -> Match:
    if room.match is None or not room.in_play:
        raise Refused("No match is under way.")
    return room.match


def close_abandoned() -> None:
    """Bots and timers run only while a player is connected, so an old last entry means nobody."""
    playing = Match.objects.filter(status=Match.Status.PLAYING).alias(last=Max("moves__at"))
    for match in playing.filter(last__lt=clock.now_datetime() - ABANDONED_AFTER):
        with suppress(Refused):  # Another process got there first.
            log.append(match, Move(Act.CLOSE))
