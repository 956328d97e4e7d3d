"""Try from here: playing on against bots from a position in a replay."""

from collections.abc import Sequence
from random import Random

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from games.bots import profiles
from games.coach.services import lessons
from games.engine import playback
from games.engine.acts import Act
from games.engine.bots import REGULAR
from games.engine.lesson import Lesson
from games.engine.moves import Move
from games.engine.shuffle import Shuffle
from games.engine.table import Table
from games.errors import Refused
from games.matches.services import log
from games.matches.services.replays import Replay
from games.models import BotProfile, Player, Room
from games.models.match import Origin
from games.rooms.services import starting
from games.rooms.services.changes import changing

TRIES = Limit("tries", most=12, seconds=60)


def may_try(found: Replay) -> bool:
    """Whether the viewer played this match or imported its record."""
    return found.own is not None or found.match is None


@transaction.atomic
def start(user: User, found: Replay, seat: int, round_index: int, move: int) -> Room:
    """Open a room at the position. Nothing moves there before the person's first press."""
    if seat not in range(len(found.people)) or found.only_seat not in (None, seat):
        raise Refused(_("There is no such seat at this table."))
    tables = found.positions(round_index) if round_index in range(found.rounds) else ()
    if move not in range(len(tables)) or not tables[move].match.in_round:
        raise Refused(_("There is nothing to play from there. Go back a move."))
    if not TRIES.spend(user.pk):
        raise Refused(_("That’s a lot of tries. Wait a minute."))
    end = tables[-1].match
    key = found.match.slug if found.match else found.key  # A share key can be revoked.
    origin = Origin(key, round_index, move, seat, () if end.in_round else end.scores[-1])
    room = lessons.open_room(user, found.game, _rivals(found, seat))
    with changing(room):
        room.options_by_game, room.is_locked = {found.game.key: dict(end.options)}, True
        players, lesson = lessons.players_in(room, seat), _dealt_again(tables[move], seat)
        _keep_names(players, found)
        room.match = starting.deal_lesson(
            room,
            players,
            lesson,
            retry_of=msgspec.to_builtins(origin),
            # It holds the cards that the seat saw, which others may yet be dealt.
            secret_until=found.match.secret_until if found.match and found.is_secret else None,
        )
        log.append(room.match, Move(Act.WAIT))
    return room


def _rivals(found: Replay, seat: int) -> list[BotProfile | None]:
    """Each bot keeps its profile, and a regular bot takes each other person's place."""
    own = {player.seat: player.bot_profile for player in found.players}
    return [
        own.get(other) or profiles.find(found.game, level=_level(found, other))
        for other in range(len(found.people))
        if other != seat
    ]


def _level(found: Replay, seat: int) -> str:
    level = found.bot_at(seat)
    return level if level in found.game.levels else REGULAR


def _keep_names(players: Sequence[Player], found: Replay) -> None:
    """Give each bot the name that it had, so that the table matches the player's memory."""
    rivals = {seat: player for seat, player in enumerate(players) if player.bot}
    kept = {old.seat: old.label for old in found.players if old.bot and old.seat in rivals}
    spare = iter([each.label for each in rivals.values() if each.label not in kept.values()])
    for seat, player in rivals.items():
        player.label = kept.get(seat) or next(spare)


def _dealt_again(table: Table, seat: int) -> Lesson:
    """One round with the same moves so far, in which this seat has seen the same cards."""
    history, match = playback.history(table, seat), table.match
    first, seed = match.first_in(history.round), log.fresh_shuffle().seed
    stack, *restacks = table.game.redeal(history, first, Random(f"redeal:{seed}"))
    moves = tuple(seen.event.move for seen in history.moves)
    shuffle = Shuffle(seed, stack, tuple(restacks))
    return Lesson(match.seats, first, {**match.options, "rounds": 1}, shuffle, moves, len(moves))
