"""Stepping into a match in play: as its host or as a moderator."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.acts import Act
from games.engine.moves import Move
from games.engine.text import gettext_noop
from games.errors import Refused
from games.language import translate
from games.matches.services import log
from games.models import Match, Player, Room
from games.rooms.services import entry, membership, presence
from games.rooms.services.changes import changing
from games.signals import player_unseated, players_seated

HELD = gettext_noop("A moderator has paused this room, so only a moderator can resume it.")


def direct(room: Room, move: Move, *, host: User | None) -> None:
    """Pause, resume, close or seat a stand-in, as the host or (with no `host`) a moderator."""
    with changing(room, host=host):
        match = _match_in_play(room)
        player = None if move.seat is None else _player(match, move.seat)
        if host:
            _require_hosts_right(room, match, move, player)
            if move.do in (Act.PAUSE, Act.STAND_IN):
                membership.count_interruption(host)
        elif move.do in (Act.STAND_IN, Act.CLOSE):
            membership.void_rating(room)
        log.append(match, move)


def _require_hosts_right(room: Room, match: Match, move: Move, player: Player | None) -> None:
    if move.do != Act.RESUME:
        membership.require_unrated(match)
    elif room.is_held:
        raise Refused(translate(HELD))
    if player and match.is_slow and player.seat not in log.load(match).timeouts:
        words = _("In a slow game, a bot can take over only once %(name)s has missed a turn.")
        raise Refused(words % {"name": player.name})
    if player and match.timer and presence.is_present(room.pk, player.user_id):
        words = _("%(name)s is here. If they stop playing, the timer will bring a bot.")
        raise Refused(words % {"name": player.name})


def hand_over(room: Room, host: User, seat: int, user: User) -> None:
    """Give a seat to someone who came back in another browser, and so as another user."""
    with changing(room, host=host):
        match = _match_in_play(room)
        membership.require_unrated(match)
        player = _player(match, seat)
        # Whoever gets the seat sees its cards, so a player who is at the table can't lose it.
        if seat not in log.load(match).stand_ins or presence.is_present(room.pk, player.user_id):
            raise Refused(
                _("A seat can be given away only while its player is gone and a bot has it.")
            )
        if entry.player_in(room, user):
            raise Refused(_("%(name)s already has a seat.") % {"name": user.name})
        membership.count_interruption(host)
        player_unseated.send(Match, player=player)
        if not room.seats.filter(user=player.user).exclude(user=None).update(user=user):
            room.seats.create(user=user)
        room.members.filter(user=user).update(queued_at=None, on_duty=False)
        player.user, player.is_outside_bot = user, user.is_bot
        player.save(update_fields=["user", "is_outside_bot"])
        log.append(match, Move(Act.HAND_OVER, seat))
        players_seated.send(Match, match=match, users=[user])


def _player(match: Match, seat: int) -> Player:
    if player := match.players.filter(seat=seat).first():
        return player
    raise Refused(_("There is no such seat at this table."))


def _match_in_play(room: Room) -> Match:
    if room.match is None or not room.in_play:
        raise Refused(_("No match is under way."))
    return room.match
