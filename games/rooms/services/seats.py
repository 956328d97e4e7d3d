"""The lobby: who sits where, and what they will play."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from django.utils.translation import gettext as _

from accounts.likeness import look_alike
from accounts.models import User
from games import clock
from games.bots import profiles
from games.engine.bots import BOT_NAMES
from games.engine.game import AnyGame
from games.engine.options import Options, Preset
from games.errors import Refused
from games.language import translate
from games.models import BotProfile, Member, Player, Room, Seat, kinds
from games.rooms.services import last_rules, presence
from games.rooms.services.changes import changing, require_no_match

QUEUE_PATIENCE_SECONDS = 30


class Settings(TypedDict, total=False):
    timer: int
    is_public: bool
    is_rated: bool


def why_no_seat(room: Room) -> str | None:
    """Why no seat is free. A person may still be able to take a bot's."""
    if room.in_play:
        return _("A match is under way.")
    if room.seats.count() >= room.game.max_seats:
        about = {"game": room.game.name, "seats": room.game.max_seats}
        return _("This room is full: %(game)s seats %(seats)d.") % about
    return None


def ask_for_seat(room: Room, user: User) -> None:
    """Join the queue, which moves at once if it can. Call while changing the room."""
    if not room.seats.filter(user=user).exists():
        waiting = room.members.filter(user=user, queued_at=None)
        waiting.update(queued_at=clock.now_datetime(), on_duty=False)
        seat_queue(room)


def seat_queue(room: Room) -> None:
    """Give queued members the free seats, and then the bots'. Call while changing the room."""
    if room.in_play:
        return
    queue = room.members.exclude(queued_at=None).order_by("queued_at", "pk")
    for member in queue if room.is_slow else filter(_was_seen_recently, queue):
        if room.seats.count() >= room.game.max_seats:
            if (bot := room.seats.filter(user=None).last()) is None:
                return
            bot.delete()
        room.seats.get_or_create(user_id=member.user_id)
        member.queued_at = None
        member.save()


def _was_seen_recently(member: Member) -> bool:
    """A member who closed their tab stays in the queue, but is skipped when seats are given."""
    seen = presence.last_seen([(member.room_id, member.user_id)]).values()
    asked = member.queued_at.timestamp() if member.queued_at else 0
    return clock.now() - max([asked, *seen]) <= QUEUE_PATIENCE_SECONDS


def passed_over(room: Room, members: Iterable[Member], players: Iterable[Player]) -> list[Member]:
    """The queued members who missed a seat in this match because they were away at the deal."""
    if room.match is None:
        return []
    early = [each for each in members if each.queued_at and each.queued_at < room.match.started_at]
    had_room = early and sum(not player.bot for player in players) < room.game.max_seats
    return early if had_room else []


def sit(room: Room, user: User) -> bool:
    """Take a seat or join the queue for one. Return whether they now have a seat."""
    with changing(room):
        ask_for_seat(room, user)
        return room.seats.filter(user=user).exists()


def stand(room: Room, user: User) -> None:
    """Give up a seat, or a place in the queue for one."""
    with changing(room):
        room.members.filter(user=user).update(queued_at=None)
        if room.seats.filter(user=user).exists():
            require_no_match(room)
            room.seats.filter(user=user).delete()
            seat_queue(room)


def name_is_taken(room: Room, name: str) -> bool:
    """Whether a member or a bot in the room has a name that looks like this one."""
    people = User.objects.filter(User.looks_like(name), memberships__room=room)
    return people.exists() or any(look_alike(name, bot) for bot in _bot_names(room))


def _bot_names(room: Room) -> list[str]:
    return list(room.seats.filter(user=None).values_list("bot_name", flat=True))


def add_bot(room: Room, host: User, profile_name: str = "") -> None:
    with changing(room, host=host):
        if reason := why_no_seat(room):
            raise Refused(reason)
        profile, about = profiles.find(room.game, profile_name), {"game": room.game.name}
        if profile is None:
            raise Refused(_("This site offers no bots for %(game)s.") % about)
        if profile_name and profile.name.casefold() != profile_name.casefold():
            raise Refused(_("That kind of bot isn’t on offer for %(game)s. Pick another.") % about)
        seat_bot(room, profile)


def seat_bot(room: Room, profile: BotProfile | None) -> None:
    room.seats.create(bot_name=_name_for_bot(room, profile), bot_profile=profile)


def _name_for_bot(room: Room, profile: BotProfile | None) -> str:
    if profile and profile.face:
        return next(n for n in profiles.numbered_names(profile) if not name_is_taken(room, n))
    seated = _bot_names(room)
    unused = [name for name in BOT_NAMES if name not in seated]
    return next((name for name in unused if not name_is_taken(room, name)), unused[0])


def remove_bot(room: Room, host: User, seat_id: int) -> None:
    with changing(room, host=host):
        require_no_match(room)
        room.seats.filter(pk=seat_id, user=None).delete()


def choose_starter(room: Room, host: User, seat_id: int | None) -> None:
    """Choose who starts. With no seat, or once that seat is given up, it is left to chance."""
    with changing(room, host=host):
        require_no_match(room)
        if seat_id is not None and room.is_rated:
            raise Refused(_("In a rated match, who starts is always left to chance."))
        room.seats.update(starts=False)
        if seat_id is not None and not room.seats.filter(pk=seat_id).update(starts=True):
            raise Refused(_("That player has left the table. Pick another."))


def starter(room: Room, seated: Iterable[Seat]) -> Seat | None:
    """The seat that the host chose to start. A rated match ignores it, as starting is an edge."""
    return None if room.is_rated else next((seat for seat in seated if seat.starts), None)


def choose_game(room: Room, host: User, game: AnyGame) -> None:
    """Go to the lobby, set up for this game."""
    with changing(room, host=host):
        require_no_match(room)
        room.game_key, room.match = game.key, None
        for seat in room.seats.filter(user=None).select_related("bot_profile"):
            was, seat.bot_profile = seat.bot_profile, profiles.for_game(seat.bot_profile, game)
            if _own_name(was) != _own_name(seat.bot_profile):
                seat.bot_name = _name_for_bot(room, seat.bot_profile)
            seat.save()
        if room.kind == kinds.LESSON.key:
            room.kind = kinds.PRACTICE.key
        seat_queue(room)


def _own_name(profile: BotProfile | None) -> str:
    return profile.name if profile and profile.face else ""


def configure(
    room: Room,
    host: User,
    game: AnyGame,
    options: Options,
    preset: Preset | None = None,
    **settings: Unpack[Settings],
) -> None:
    """Apply the preset, if there is one, and then these options. Others stay as they are."""
    with changing(room, host=host):
        require_no_match(room)
        before = game.clean_options(room.options_by_game.get(game.key, {}))
        start = game.with_preset(before, preset) if preset else before
        room.options_by_game[game.key] = after = game.clean_options({**start, **options})
        if preset or after != before:
            last_rules.remember(host, game, after)
        for name, value in settings.items():
            setattr(room, name, value)
        if room.is_slow:
            room.is_rated = False
            _require_slow_rules(game, {**(preset.options if preset else {}), **options})


def _require_slow_rules(game: AnyGame, asked: Options) -> None:
    if not game.suits_slow_play(asked):
        raise Refused(translate(game.slow_rules.WHY_FIXED))
