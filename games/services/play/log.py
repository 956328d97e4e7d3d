"""Reading and appending to a match's log. Every move, by anyone, is stored through `store`."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import Error, IntegrityError, connection, transaction
from django.utils.translation import gettext as _

from games import clock, models
from games.engine.acts import ACTS, Act, Entry
from games.engine.cards import parse_card
from games.engine.match import Match
from games.engine.moves import IllegalMove, Move
from games.engine.outcome import Stakes
from games.engine.shuffle import Shuffle
from games.engine.table import Table
from games.language import translate
from games.services import broadcast
from games.services.errors import Refused
from games.services.play import results

logger = logging.getLogger(__name__)

ATTEMPTS = 10


class Conflict(Exception):
    """Someone else stored an entry under this number first."""


class Unreadable(Refused):
    """What is stored of a match is damaged, so nobody can play on or replay it."""

    def __init__(self) -> None:
        super().__init__(_("What is stored of this match is damaged, so it can’t be opened."))


@contextmanager
def reading(match_id: int) -> Iterator[None]:
    """Damage can raise nearly anything in the rules. A database that is down is not damage."""
    try:
        yield
    except (Error, Refused):
        raise
    except Exception as error:
        logger.warning("Match %s can't be read: %r", match_id, error)
        raise Unreadable from error


def fresh_shuffle() -> Shuffle:
    return Shuffle(secrets.token_hex(32))


def empty_table(match: models.Match) -> Table:
    players = list(match.players.all())
    with reading(match.pk):
        return Table(
            match=Match(match.game, match.options, len(players), match.first),
            timer=match.timer,
            bots=frozenset(player.seat for player in players if player.bot),
            stakes=Stakes(rated=match.started_rated),
            script=match.game.lesson.moves if match.is_lesson else (),
        )


def load(match: models.Match) -> Table:
    return catch_up(match.pk, empty_table(match))


def catch_up(match_id: int, table: Table) -> Table:
    with reading(match_id):
        for entry in entries(match_id, after=table.number):
            if entry.number != table.number + 1:
                raise ValueError(f"Entry {table.number + 1} is missing.")
            table = table.replay(entry)
    return table


def entries(match_id: int, after: int = 0) -> Iterator[Entry]:
    rows = models.Move.objects.filter(match_id=match_id, number__gt=after)
    for number, index, data, auto, at, deadline in rows.values_list(
        "number", "round", "data", "auto", "at", "deadline"
    ):
        if "card" in data:
            data["card"] = parse_card(data["card"])
        shuffle = _shuffle(match_id, index) if data["do"] == Act.DEAL else None
        due = deadline.timestamp() if deadline else None
        yield Entry(number, Move(**data), at.timestamp(), auto, shuffle, due)


def _shuffle(match_id: int, index: int) -> Shuffle:
    dealt = models.Round.objects.get(match_id=match_id, index=index)
    return Shuffle(dealt.seed, tuple(map(parse_card, dealt.stack)))


def store(match_id: int, table: Table) -> None:
    """Commit the table's latest entry, together with the deal, scores or result that it brings."""
    entry, index = table.entry, len(table.match.shuffles) - 1
    row = models.Move(
        match_id=match_id,
        number=entry.number,
        round=index,
        data=entry.move.as_json(),
        auto=entry.auto,
        at=clock.as_datetime(entry.at),
        deadline=None if entry.deadline is None else clock.as_datetime(entry.deadline),
    )
    # A lone insert is its own transaction. Inside a caller's, it needs a savepoint to fail in.
    has_consequences = entry.move.do in ACTS or not table.match.in_round
    try:
        with (
            transaction.atomic()
            if has_consequences or connection.in_atomic_block
            else nullcontext()
        ):
            row.save(force_insert=True)
            _store_consequences(match_id, table, index)
    except IntegrityError as error:
        raise Conflict from error


def _store_consequences(match_id: int, table: Table, index: int) -> None:
    if shuffle := table.entry.shuffle:
        stack = [str(card) for card in shuffle.stack]
        models.Round.objects.create(match_id=match_id, index=index, seed=shuffle.seed, stack=stack)
    if table.step and not table.match.in_round:
        results.score_round(match_id, table)
    if table.entry.move.do == Act.VOID:
        results.note_lapse(match_id, table)
    if table.outcome:
        results.conclude(match_id, table, table.outcome)


def append(match: models.Match, move: Move, shuffle: Shuffle | None = None) -> Table:
    """Check, store and announce one entry, for callers that hold no live table."""
    table = empty_table(match)
    for _attempt in range(ATTEMPTS):
        table = catch_up(match.pk, table)
        try:
            after = table.play(move, clock.now(), shuffle=shuffle)
            store(match.pk, after)
        except IllegalMove as error:
            raise Refused(translate(error.args[0])) from None
        except Conflict:
            continue
        broadcast.send_on_commit("moved", room=match.room_id, match=match.pk, number=after.number)
        return after
    raise Refused(_("The table is busy. Try again."))
