"""The strains of slow matches: many that only wait, and many whose turns run out together.

`fill` and `make_due` run in a process of their own, like `seating.py`.
"""

import asyncio
import time
from collections.abc import Iterator
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet

from accounts.guests import create_guest
from games import clock
from games.bench.servers import Site
from games.bench.strains import Figures, Seated, Tables
from games.catalog import GAMES
from games.engine.acts import Act
from games.engine.game import AnyGame
from games.engine.moves import Move
from games.engine.pace import DAY
from games.engine.table import Table
from games.matches.services import log
from games.models import Match, Room
from games.models.match import new_slug
from games.rooms.services import membership, seats, starting

WAITING, DUE = "slow-waiting", "slow-due"
USUAL_MATCHES = {WAITING: 10_000, DUE: 1000}
ENTRIES = {WAITING: 14, DUE: 150}  # At least, in each log. A waiting match's is never read.
COPIES_IN_A_COMMIT = 50
SETTLING_SECONDS = 3


async def waiting(site: Site, matches: int, seconds: int) -> Figures:
    """An empty site at rest, and then the same with all those matches."""

    async def at_rest(name: str) -> Figures:
        await asyncio.sleep(SETTLING_SECONDS)
        cpu = site.cpu_seconds()
        await asyncio.sleep(seconds)
        share = (site.cpu_seconds() - cpu) / seconds
        memory = round(site.memory_mb())
        return {f"{name}_cpu_percent": round(100 * share, 2), f"{name}_rss_mb": memory}

    figures = await at_rest("empty") | await asyncio.to_thread(site.call, fill, WAITING, matches)
    figures |= await at_rest("waiting")
    cost = figures["waiting_cpu_percent"] - figures["empty_cpu_percent"]
    return figures | {"added_cpu_percent": round(cost, 2)}


async def falling_due(site: Site, tables: Tables, seated: Seated) -> Figures:
    """A stand-in plays each missed turn, two bots answer it, and the next player is told."""
    cpu = site.cpu_seconds()
    figures: Figures = await asyncio.to_thread(site.call, make_due)
    return figures | {"strained_cpu_seconds": round(site.cpu_seconds() - cpu, 1)}


def fill(strain: str, matches: int) -> Figures:
    """Copies of one match of each game. None is due yet."""
    at = clock.now() - (DAY + 60 if strain == DUE else 0)
    with transaction.atomic():
        originals = [_match(game, ENTRIES[strain], at) for game in GAMES.values()]
        _slow().update(due_at=clock.as_datetime(clock.now() + DAY / 2))
    copiers = [_copies(Room.objects.get(pk=room.pk)) for room in originals]
    for first in range(len(originals), matches, COPIES_IN_A_COMMIT):
        with transaction.atomic():
            for number in range(first, min(first + COPIES_IN_A_COMMIT, matches)):
                next(copiers[number % len(copiers)])
        time.sleep(0.05)  # The server writes too.
    return {"slow_matches": _slow().count()}


def make_due() -> Figures:
    began, entries = time.perf_counter(), _entries()
    _slow().update(due_at=clock.now_datetime())
    while _slow().filter(due_at__lte=clock.now_datetime()).exists():
        time.sleep(0.5)
    return {
        "slow_matches": _slow().count(),
        "due_seconds": round(time.perf_counter() - began, 1),
        "slow_entries_made": _entries() - entries,
    }


def _slow() -> QuerySet[Match]:
    return Match.objects.filter(timer=DAY)


def _entries() -> int:
    return _slow().values("moves").count()


def _match(game: AnyGame, entries: int, at: float) -> Room:
    """Two people and two bots. It waits for the second person, who sits before the bots."""
    host, other = create_guest("Early bird"), create_guest("Night owl")
    room, random = membership.create(host, game), Random(0)
    membership.enter(room, other, sit=True)
    for _ in range(2):
        seats.add_bot(room, host, "Regular")
    seats.configure(room, host, game, {"rounds": 20}, timer=DAY)
    match = starting.start(room, host)
    table, is_fresh_turn = log.load(match), False
    while table.number < entries or table.waiting_for != (1,) or not is_fresh_turn:
        before, table = table, _played_on(table, at, random)
        is_fresh_turn = before.period != table.period and not table.table_move
        log.store(match.pk, table)
    return room


def _played_on(table: Table, at: float, random: Random) -> Table:
    if not table.match.in_round:
        return table.play(Move(Act.DEAL), at, shuffle=log.fresh_shuffle())
    if move := table.table_move:
        return table.play(move, at, auto=move.seat is not None)
    legal = [each for each in table.legal_moves(table.waiting_for[0]) if each.do != "tap"]
    unhurried = [each for each in legal if each.do != "call" or random.random() < 0.1]
    return table.play(random.choice(unhurried), at)


def _copies(room: Room) -> Iterator[None]:
    match = room.match
    assert match
    of_room: list[list[Any]] = [[*room.members.all()], [*room.seats.all()]]
    of_match: list[list[Any]] = [
        [*match.players.all()],
        [*match.rounds.all()],
        [*match.moves.all()],
    ]
    while True:
        room.pk, room.match = None, None
        membership.save_with_new_code(room)
        match.pk, match.slug, match.room = None, new_slug(), room
        match.save()
        Room.objects.filter(pk=room.pk).update(match=match)
        for rows in of_room:
            _copy(rows, room=room)
        for rows in of_match:
            _copy(rows, match=match)
        yield


def _copy(rows: list[Any], **owner: Model) -> None:
    for row in rows:
        row.pk = None
        for name, value in owner.items():
            setattr(row, name, value)
    type(rows[0]).objects.bulk_create(rows)
