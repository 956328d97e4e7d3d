"""Starting a match."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import SiteSwitches, User
from games import capacity, clock, quotas
from games.engine.acts import Act
from games.engine.bots import REGULAR
from games.engine.game import AnyGame
from games.engine.lesson import Lesson
from games.engine.moves import Move
from games.engine.options import Options
from games.engine.outcome import Unrated
from games.engine.text import gettext_noop, sentence
from games.errors import Refused
from games.language import translate
from games.matches.services import log, ratings
from games.models import Match, Player, Room, Seat, kinds
from games.models.choices import UNRATED
from games.rooms.services import directing, due, last_rules, membership, presence, seats
from games.rooms.services.changes import changing, require_no_match
from games.signals import match_started, players_seated


def why_not_start(game: AnyGame, seated: int, people: int) -> str | None:
    """Why the match can't start. It is untranslated, as a lobby's readers differ in language."""
    if seated < game.seats[0]:
        words = gettext_noop(
            "%(game)s needs at least %(fewest)d players. Invite a friend or add a bot."
        )
        return sentence(words, game=game.name, fewest=game.seats[0])
    if seated > game.max_seats:
        words = gettext_noop("%(game)s seats at most %(most)d. Free %(extra)d first.")
        return sentence(words, game=game.name, most=game.max_seats, extra=seated - game.max_seats)
    return None if people else gettext_noop("Bots don’t play alone: someone must sit down.")


def choose_first(seats: int) -> int:
    return secrets.randbelow(seats)


def start(room: Room, host: User) -> Match:
    """Deal. The match counts against the host's quota."""
    with changing(room, host=host):
        require_no_match(room)
        capacity.require_room()
        is_booked = room.starts_with is not None
        if not is_booked:
            quotas.MATCHES.require(host)
        if room.is_held:
            raise Refused(translate(directing.HELD))
        seats.seat_queue(room)
        seated = list(room.seats.select_related("user", "bot_profile"))
        people = sum(seat.user_id is not None for seat in seated)
        if reason := why_not_start(room.game, len(seated), people):
            raise Refused(translate(reason))
        if room.kind == kinds.LESSON.key:
            room.kind = kinds.PRACTICE.key  # A lesson's deal is no secret, so it is played once.
        room.match = _begin(room, seated)
        room.seats.update(starts=False)  # A rematch skips the lobby, where the choice is seen.
        match_started.send(Room, room=room, host=host)
        # Last, so that a start which is refused counts for nothing.
        rounds = int(room.options["rounds"])
        quotas.count_match(host, seats=len(seated), rounds=rounds, is_booked=is_booked)
        return room.match


def _first(room: Room, seated: Sequence[Seat]) -> int:
    chosen = seats.starter(room, seated)
    return seated.index(chosen) if chosen else choose_first(len(seated))


def _begin(room: Room, seated: Sequence[Seat]) -> Match:
    unrated_because = ratings.why_unrated(room, [seat.user for seat in seated])
    for seat in seated:
        if not unrated_because and not presence.is_present(room.pk, seat.user_id):
            words = _("%(name)s is away, and a rated match needs everyone here.")
            raise Refused(words % {"name": seat.name})
    players = [player_for(seat) for seat in seated]
    is_public = room.is_public and SiteSwitches.current().public_rooms
    return deal(room, players, _first(room, seated), unrated_because, is_public=is_public)


def player_for(seat: Seat) -> Player:
    """An unsaved player for the person or bot in this seat."""
    return Player(
        user=seat.user,
        is_outside_bot=bool(seat.user and seat.user.is_bot),
        label=seat.bot_name,
        bot="" if seat.user_id else getattr(seat.bot_profile, "level", REGULAR),
        bot_profile=seat.bot_profile,
    )


def deal(
    room: Room,
    players: Sequence[Player],
    first: int,
    unrated_because: Unrated | None,
    *,
    is_public: bool,
    seed: str = "",
    secret_until: datetime | None = None,
) -> Match:
    """Store a new match of these players, in this order. Call while changing the room."""
    match = _create(
        room,
        players,
        options=dict(room.options),
        first=first,
        is_public=is_public,
        started_rated=not unrated_because,
        unrated_because=unrated_because or "",
        seed=seed,
        secret_until=secret_until,
    )
    log.append(match, Move(Act.DEAL), log.next_shuffle(log.empty_table(match, players)))
    players_seated.send(Match, match=match, users=[each.user for each in players if each.user])
    return match


def deal_lesson(room: Room, players: Sequence[Player], lesson: Lesson, **facts: object) -> Match:
    """As `deal`, with a stacked deck. `facts` are the match's fields that identify the lesson."""
    assert room.host
    quotas.MATCHES.spend(room.host)
    match = _create(
        room,
        players,
        options=dict(lesson.options),
        first=lesson.first,
        is_lesson=True,
        unrated_because=Unrated.FRIENDLY,
        **facts,
    )
    log.set_up(match, lesson)
    return match


def _create(room: Room, players: Sequence[Player], **fields: object) -> Match:
    due_at = due.after(room.traits, clock.now_datetime())
    match = room.matches.create(game_key=room.game_key, timer=room.timer, due_at=due_at, **fields)
    for seat, player in enumerate(players):
        player.match, player.seat = match, seat
        player.bot_face = player.bot_profile.face if player.bot_profile else ""
    Player.objects.bulk_create(players)
    return match


@transaction.atomic
def start_practice(
    user: User,
    game: AnyGame,
    bots: int,
    profile_name: str,
    options: Options | None = None,
    *,
    speed: str = Room.Speed.NORMAL,
    shows_seen: bool = False,
) -> Room:
    capacity.require_room()
    quotas.MATCHES.require(user)
    room = membership.create(user, game, kinds.PRACTICE, {game.key: options or {}})
    room.bot_speed, room.shows_seen = speed, shows_seen
    room.save()
    last_rules.remember(user, game, room.options)
    for _bot in range(bots):
        seats.add_bot(room, user, profile_name)
    start(room, user)
    return room


def rematch(room: Room, host: User, game: AnyGame) -> None:
    """Start again with the same seats and any queued members. A refusal leaves the lobby open."""
    capacity.require_room()
    quotas.MATCHES.require(host)
    was_rated = room.match is not None and room.match.started_rated
    seats.choose_game(room, host, game)
    users = [seat.user for seat in room.seats.select_related("user")]
    if was_rated and (reason := ratings.why_unrated(room, users)):
        raise Refused(UNRATED[reason])
    start(room, host)


@transaction.atomic
def skip_lesson(room: Room, host: User) -> None:
    with changing(room, host=host):
        if room.kind != kinds.LESSON.key:
            raise Refused(_("This is not a lesson."))
    if room.in_play:
        directing.direct(room, Move(Act.CLOSE), host=host)
    rematch(room, host, room.game)
