"""From one round to the next. Each step is one transaction, so a crash leaves it done or undone.

A round is dealt one table to a step, as on SQLite each keeps every table's moves waiting.
"""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from random import Random

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from config.runtime.waiting import giving_way
from games import capacity, clock
from games.errors import Refused
from games.moderation.services import voiding
from games.tournaments import notices, seating
from games.tournaments.models import Entrant, Table, Tournament
from games.tournaments.services import tables
from games.tournaments.services.changes import changing, require_not_over
from games.tournaments.services.standings import Standings

logger = logging.getLogger(__name__)

FEWEST_TO_START = 4
FEWEST_TO_GO_ON = 2
FINALISTS = 4
BREAK = timedelta(seconds=30)


def start_next(tournament: Tournament, after: int) -> None:
    """The first round, or a later one before its break is up. `after` is the round last shown."""
    with changing(tournament):
        require_not_over(tournament)
        if tournament.round != after:
            raise Refused(_("That round has already begun."))
        if tournament.undealt or tournament.tables.in_play().exists():
            raise Refused(_("A table is still playing. Wait for it, or void it."))
        if tournament.is_open:
            _require_start(tournament)
        go_on(tournament)
    deal_rest(tournament)


def _require_start(tournament: Tournament) -> None:
    if len(Standings(tournament).still_in) < FEWEST_TO_START:
        words = ngettext(
            "A tournament needs at least %(count)d player.",
            "A tournament needs at least %(count)d players.",
            FEWEST_TO_START,
        )
        raise Refused(words % {"count": FEWEST_TO_START})
    capacity.require_room()  # One that has begun is never held up for this.


def due() -> QuerySet[Tournament]:
    """Those whose round or break has ended, or whose round is half dealt."""
    playing = Table.objects.in_play().filter(tournament=OuterRef("pk"))
    in_round = Q(status=Tournament.Status.PLAYING, break_ends_at=None)
    needs_step = in_round & (~Exists(playing) | Q(undealt__isnull=False))
    return Tournament.objects.filter(needs_step | Q(break_ends_at__lte=clock.now_datetime()))


def advance_due() -> None:
    for_each(due(), advance)


def for_each(tournaments: Iterable[Tournament], step: Callable[[Tournament], None]) -> None:
    for tournament in tournaments:
        try:
            step(tournament)
        except (OperationalError, InterfaceError):
            raise
        except Exception:  # It must not hold up the others.
            logger.exception("Tournament %s can't go on.", tournament.pk)


def advance(tournament: Tournament) -> None:
    """Any process may call this at any time, and does nothing unless it is still due."""
    with changing(tournament):
        if not due().filter(pk=tournament.pk).exists():
            return
        if tournament.break_ends_at:
            go_on(tournament)
        elif not tournament.undealt:
            tournament.break_ends_at = clock.now_datetime() + BREAK
            if not tournament.has_round_left:
                _finish(tournament)
    deal_rest(tournament)


def _finish(tournament: Tournament) -> None:
    tournament.status, tournament.undealt = Tournament.Status.OVER, None
    notices.clear(tournament)


def go_on(tournament: Tournament) -> None:
    """Seat the next round, if there is one. Call it in a change, and `deal_rest` after that."""
    tournament.break_ends_at = None
    standings = Standings(tournament)
    ranked = [each.pk for each in standings.still_in]
    if tournament.is_over or not tournament.has_round_left or len(ranked) < FEWEST_TO_GO_ON:
        tables.close_rooms(tournament.tables.all())
        _finish(tournament)
        return
    notices.forget_time(tournament)
    tournament.status, tournament.round = Tournament.Status.PLAYING, tournament.round + 1
    random = Random(f"{tournament.screen_key}:{tournament.round}")
    if not standings.has_results:
        random.shuffle(ranked)
    earlier = ([seat.entrant_id for seat in table.seats.all()] for table in standings.tables)
    seated = [ranked[:FINALISTS]] if tournament.is_in_final else seating.seat(ranked, earlier)
    tournament.undealt = [random.sample(table, len(table)) for table in seated]
    _deal_one(tournament)


def deal_rest(tournament: Tournament) -> None:
    """Any process may call this at any time. If one is killed, the next `advance` carries on."""
    while tournament.undealt:
        with giving_way(), changing(tournament):
            _deal_one(tournament)


def _deal_one(tournament: Tournament) -> None:
    if not (undealt := tournament.undealt):  # Another process has just finished.
        return
    ids, *rest = undealt
    still_in = tournament.entrants.filter(status=Entrant.Status.IN, user__is_active=True)
    # A guest who signs in brings their seat to the account, which may be waiting for its own.
    unseated = still_in.exclude(seats__table__round=tournament.round)
    if found := unseated.select_related("user").in_bulk(ids):
        number = tournament.tables.filter(round=tournament.round).count() + 1
        tables.deal(tournament, number, [found[pk] for pk in ids if pk in found])
    tournament.undealt = rest or None
    if not tournament.undealt:  # Only now, so that their pages find a table to go on to.
        tables.close_rooms(tournament.tables.filter(round__lt=tournament.round))


def void_table(tournament: Tournament, table_id: int) -> Table:
    with changing(tournament):
        table = tables.find(tournament, table_id)
        if table.match.is_void:
            raise Refused(_("That table is already void."))
        voiding.make_void(table.match)
        return table


def end(tournament: Tournament, by: User | None = None) -> None:
    """Tables that have finished count, and the others are void."""
    with changing(tournament):
        if tournament.is_over:
            return
        for table in tournament.tables.in_play():
            voiding.make_void(table.match)
        tables.close_rooms(tournament.tables.all())
        was_expected = tournament.is_scheduled
        _finish(tournament)
        tournament.break_ends_at, tournament.ended_early = None, True
        if was_expected:
            notices.called_off(tournament, by)
