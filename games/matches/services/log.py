"""Reading and appending to a match's log. Every move is stored through `store_together`."""

import logging
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.db import Error, IntegrityError, connection, transaction
from django.utils.translation import gettext as _

from games import broadcast, clock, models
from games.engine.acts import ACTS, Act, Entry
from games.engine.cards import parse_card
from games.engine.lesson import Lesson
from games.engine.match import Match
from games.engine.moves import IllegalMove, Move
from games.engine.outcome import Stakes
from games.engine.shuffle import Shuffle
from games.engine.table import Table
from games.errors import Refused
from games.grouping import grouped
from games.language import translate
from games.matches.services import results
from games.matches.services.prepared import PreparedInsert
from games.signals import slow_table_moved

logger = logging.getLogger(__name__)

ATTEMPTS = 10
LONG_AGO_SECONDS = 10  # Longer than a peek stays on a screen.

_insert_move = PreparedInsert(models.Move)


class Conflict(Exception):
    """Someone else stored an entry under this number first."""


class Unreadable(Refused):
    """What is stored of a match is damaged, so nobody can play on or replay it."""

    def __init__(self) -> None:
        super().__init__(_("What is stored of this match is damaged, so it can’t be opened."))


@contextmanager
def reading(match: int | str) -> Iterator[None]:
    """Damage can raise nearly anything in the rules. A database that is down is not damage."""
    try:
        yield
    except (Error, Refused):
        raise
    except Exception as error:
        logger.warning("Match %s can't be read: %r", match, error)
        raise Unreadable from error


def fresh_shuffle() -> Shuffle:
    return Shuffle(secrets.token_hex(32))


def next_shuffle(table: Table) -> Shuffle:
    return table.planned_shuffle or fresh_shuffle()


def empty_table(match: models.Match, players: Sequence[models.Player] | None = None) -> Table:
    players = players or list(match.players.all())
    with reading(match.pk):
        return Table(
            match=Match(match.game, match.options, len(players), match.first),
            timer=match.timer,
            bots=frozenset(player.seat for player in players if player.bot),
            stakes=Stakes(rated=match.started_rated),
            script=match.game.lessons[match.chapter].moves if match.chapter else (),
            seed=match.seed,
        )


def load(match: models.Match) -> Table:
    return catch_up(match.pk, empty_table(match))


def load_many(matches: Sequence[models.Match]) -> dict[int, Table]:
    """By id, in three queries, and without any that is damaged."""
    players = grouped(models.Player.objects.filter(match__in=matches), "match_id")
    rows = grouped(_rows(match__in=matches), "match_id")
    rounds = grouped(models.Round.objects.filter(match__in=matches), "match_id")
    tables = {}
    for match in matches:
        with suppress(Unreadable):
            stored = _entries(rows[match.pk], rounds[match.pk])
            tables[match.pk] = _fold(match.pk, empty_table(match, players[match.pk]), stored)
    return tables


def catch_up(match_id: int, table: Table) -> Table:
    return _fold(match_id, table, entries(match_id, after=table.number))


def round_ends(match_id: int, table: Table) -> list[Table]:
    """The table at the end of each round that it has yet to finish, and of the match."""
    ends = []
    for entry in entries(match_id, after=table.number):
        table = _fold(match_id, table, [entry])
        if table.over or (table.step and not table.match.in_round):
            ends.append(table)
    return ends


def tables_since(match: models.Match, number: int) -> list[Table]:
    """The table at this entry, and after each later one."""
    table, tables = empty_table(match), list[Table]()
    for entry in entries(match.pk):
        table = _fold(match.pk, table, [entry])
        if table.number <= number:
            tables.clear()
        tables.append(table)
    return tables


def _fold(match_id: int, table: Table, stored: Iterable[Entry]) -> Table:
    with reading(match_id):
        for entry in stored:
            if entry.number != table.number + 1:
                raise ValueError(f"Entry {table.number + 1} is missing.")
            table = table.replay(entry)
    return table


def entries(match_id: int, after: int = 0) -> Iterator[Entry]:
    def rounds() -> Iterator[models.Round]:
        yield from models.Round.objects.filter(match_id=match_id)

    return _entries(_rows(match_id=match_id, number__gt=after), rounds())


def _rows(**where: object) -> Iterable[Any]:
    columns = ("match_id", "number", "round", "data", "auto", "at", "deadline")
    return models.Move.objects.filter(**where).values_list(*columns, named=True)


def _entries(rows: Iterable[Any], rounds: Iterable[models.Round]) -> Iterator[Entry]:
    """`rounds` is read after `rows`, and only as far as their deals need."""
    rounds = iter(rounds)
    for _match, number, index, data, auto, at, deadline in rows:
        shuffle = None
        if data["do"] == Act.DEAL:
            dealt = next(each for each in rounds if each.index == index)
            shuffle = Shuffle.written(dealt.seed, dealt.stack, dealt.restacks or ())
        due = deadline.timestamp() if deadline else None
        yield Entry(number, move_from(data), at.timestamp(), auto, shuffle, due)


def move_from(data: dict[str, Any]) -> Move:
    if "card" in data:
        data = data | {"card": parse_card(data["card"])}
    return Move(**data)


def store(match_id: int, table: Table) -> None:
    """Commit the table's latest entry, together with the deal, scores or result that it brings."""
    store_together([(match_id, table)])


def store_together(latest: Sequence[tuple[int, Table]]) -> None:
    """As `store`, for several matches in one commit. If one conflicts, none is stored."""
    with_consequences = [
        (match_id, table)
        for match_id, table in latest
        if table.entry.move.do in ACTS or not table.match.in_round
    ]
    slow = {match_id: table for match_id, table in latest if table.is_slow}
    rows = [_row(match_id, table) for match_id, table in latest]
    try:
        # A lone insert is its own transaction. Inside a caller's, it needs a savepoint to fail in.
        if len(rows) == 1 and not (with_consequences or slow or connection.in_atomic_block):
            return _insert_move(rows[0])
        with transaction.atomic():
            models.Move.objects.bulk_create(models.Move(**row) for row in rows)
            for match_id, table in with_consequences:
                _store_consequences(match_id, table)
            for match_id, table in slow.items():
                slow_table_moved.send(models.Match, match_id=match_id, table=table)
    except IntegrityError as error:
        raise Conflict from error


def _row(match_id: int, table: Table) -> dict[str, object]:
    entry = table.entry
    return {
        "match_id": match_id,
        "number": entry.number,
        "round": len(table.match.shuffles) - 1,
        "data": entry.move.as_json(),
        "auto": entry.auto,
        "at": clock.as_datetime(entry.at),
        "deadline": None if entry.deadline is None else clock.as_datetime(entry.deadline),
    }


def _store_consequences(match_id: int, table: Table) -> None:
    if shuffle := table.entry.shuffle:
        stack, *restacks = shuffle.codes
        models.Round.objects.create(
            match_id=match_id,
            index=len(table.match.shuffles) - 1,
            seed=shuffle.seed,
            stack=stack,
            restacks=restacks or None,
        )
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
        broadcast.send_on_commit("moved", room=match.room_id, number=after.number)
        return after
    raise Refused(_("The table is busy. Try again."))


def set_up(match: models.Match, lesson: Lesson) -> None:
    """Store a new match's deal and the moves that come before its player does."""
    at = clock.now() - LONG_AGO_SECONDS
    tables = [empty_table(match).replay(Entry(1, Move(Act.DEAL), at, shuffle=lesson.shuffle))]
    for number, move in enumerate(lesson.moves[: lesson.set_up], start=2):
        tables.append(tables[-1].replay(Entry(number, move, at)))
    store_together([(match.pk, table) for table in tables])
