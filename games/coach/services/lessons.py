"""Learn: a game's chapters, and which of them someone has been through."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from accounts.models import User
from games import capacity, quotas
from games.bots import profiles
from games.engine.acts import ACTS, Act
from games.engine.bots import CASUAL
from games.engine.game import AnyGame, chapter_after
from games.engine.lesson import LEARNER
from games.engine.moves import Move
from games.errors import Refused
from games.language import translate
from games.matches.services import log
from games.models import BotProfile, Match, Player, Room, kinds
from games.models import Move as StoredMove
from games.rooms.services import directing, membership, seats, starting
from games.rooms.services.changes import changing


def finished(user: User | None, game: AnyGame) -> set[str]:
    """The chapters in which this person made every scripted move, according to the log."""
    if user is None:
        return set()
    lessons = Match.objects.filter(players__user=user, game_key=game.key, chapter__in=game.lessons)
    moves = StoredMove.objects.filter(match__in=lessons).exclude(data__do__in=sorted(ACTS))
    counts = moves.values_list("match", "match__chapter").annotate(Count("pk")).order_by()
    return {key for _match, key, made in counts if made >= len(game.lessons[key].moves)}


@transaction.atomic
def start(user: User, game: AnyGame, chapter: str = "") -> Room:
    chapter = chapter or next(iter(game.lessons))
    # If no profile is on offer this gives `None`, and the built-in bot plays.
    rivals = [profiles.find(game, level=CASUAL)] * (game.lessons[chapter].seats - 1)
    room = open_room(user, game, rivals)
    with changing(room):
        _deal(room, chapter)
    return room


def start_next_chapter(room: Room, host: User) -> None:
    """Deal the next chapter in the same room, ending the current one if need be."""
    with changing(room, host=host):
        chapter = chapter_after(room.game, room.match.chapter) if room.match else ""
        # A table whose bots have been changed no longer fits the deal.
        if (
            not (room.match and chapter)
            or len(players_in(room, LEARNER)) != room.game.lessons[chapter].seats
        ):
            raise Refused(_("There is no further chapter."))
        if room.is_held:
            raise Refused(translate(directing.HELD))
        if room.in_play:
            log.append(room.match, Move(Act.CLOSE))
        _deal(room, chapter)


def open_room(user: User, game: AnyGame, rivals: Sequence[BotProfile | None]) -> Room:
    """Open a lesson room with these bots, and leave any lesson that is still unfinished."""
    capacity.require_room()
    quotas.MATCHES.require(user)
    unfinished = user.hosted_rooms.filter(
        kind=kinds.LESSON.key, is_closed=False, match__status=Match.Status.PLAYING
    )
    for old in unfinished:
        membership.leave(old, user)
    room = membership.create(user, game, kinds.LESSON)
    for profile in rivals:
        seats.seat_bot(room, profile)
    return room


def players_in(room: Room, own_seat: int) -> list[Player]:
    """Unsaved players for the room's bots, with its host inserted at `own_seat`."""
    bots = room.seats.filter(user=None).select_related("bot_profile")
    players = [starting.player_for(seat) for seat in bots]
    players.insert(own_seat, Player(user=room.host))
    return players


def _deal(room: Room, chapter: str) -> None:
    room.match = starting.deal_lesson(
        room, players_in(room, LEARNER), room.game.lessons[chapter], chapter=chapter
    )
