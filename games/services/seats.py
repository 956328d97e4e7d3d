"""The lobby: who sits where, and what they will play."""

from typing import TypedDict, Unpack

from accounts.models import User
from games.engine.game import AnyGame
from games.engine.options import Options
from games.models import Room
from games.services import bots
from games.services.editing import editing, require_no_match
from games.services.errors import Refused

BOT_NAMES = ("Pixel", "Gizmo", "Widget", "Bolt", "Dynamo", "Chip", "Servo", "Fuse", "Rivet", "Cog")


class Settings(TypedDict, total=False):
    timer: int
    is_public: bool
    is_rated: bool


def why_no_seat(room: Room) -> str | None:
    if room.in_play:
        return "A match is under way."
    if room.seats.count() >= room.game.max_seats:
        return f"This room is full: {room.game.name} seats {room.game.max_seats}."
    return None


def seat_person(room: Room, user: User) -> None:
    """Call while editing the room."""
    if room.seats.filter(user=user).exists():
        return
    if reason := why_no_seat(room):
        raise Refused(reason)
    room.seats.create(user=user)


def sit(room: Room, user: User) -> None:
    with editing(room):
        seat_person(room, user)


def stand(room: Room, user: User) -> None:
    with editing(room):
        require_no_match(room)
        room.seats.filter(user=user).delete()


def add_bot(room: Room, host: User, profile_name: str = "") -> None:
    with editing(room, host=host):
        if reason := why_no_seat(room):
            raise Refused(reason)
        if (profile := bots.find(room.game, profile_name)) is None:
            raise Refused(f"This site offers no bots for {room.game.name}.")
        taken = {seat.name for seat in room.seats.select_related("user")}
        name = next(name for name in BOT_NAMES if name not in taken)
        room.seats.create(bot_name=name, bot_profile=profile)


def remove_bot(room: Room, host: User, seat_id: int) -> None:
    with editing(room, host=host):
        require_no_match(room)
        room.seats.filter(pk=seat_id, user=None).delete()


def choose_game(room: Room, host: User, game: AnyGame) -> None:
    """Go to the lobby, set up for this game."""
    with editing(room, host=host):
        require_no_match(room)
        room.game_key, room.match = game.key, None
        for seat in room.seats.filter(user=None).select_related("bot_profile"):
            seat.bot_profile = bots.for_game(seat.bot_profile, game)
            seat.save()
        if room.kind == Room.Kind.LESSON:
            room.kind = Room.Kind.PRACTICE


def configure(
    room: Room, host: User, game: AnyGame, options: Options, **settings: Unpack[Settings]
) -> None:
    with editing(room, host=host):
        require_no_match(room)
        room.options_by_game[game.key] = dict(options)
        for name, value in settings.items():
            setattr(room, name, value)
