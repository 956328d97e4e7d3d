"""From one round to the next. Each step is one transaction, so a crash leaves it done or undone."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from random import Random

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games import capacity, clock
from games.errors import Refused
from games.moderation.services import voiding
from games.tournaments import notices, seating
from games.tournaments.models import Table, Tournament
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
        if tournament.tables.in_play().exists():
            raise Refused(_("A table is still playing. Wait for it, or void it."))
        if tournament.is_open:
            _require_start(tournament)
        go_on(tournament)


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
    """Those whose round or break has ended."""
    playing = Table.objects.in_play().filter(tournament=OuterRef("pk"))
    round_over = Q(status=Tournament.Status.PLAYING, break_ends_at=None) & ~Exists(playing)
    return Tournament.objects.filter(round_over | Q(break_ends_at__lte=clock.now_datetime()))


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
        else:
            tournament.break_ends_at = clock.now_datetime() + BREAK
            if not tournament.has_round_left:
                _finish(tournament)


def _finish(tournament: Tournament) -> None:
    tournament.status = Tournament.Status.OVER
    notices.clear(tournament)


def go_on(tournament: Tournament) -> None:
    """Seat the next round, if there is one. Call it while changing the tournament."""
    tables.close_rooms(tournament)
    tournament.break_ends_at = None
    standings = Standings(tournament)
    entrants = {each.pk: each for each in standings.still_in}
    if tournament.is_over or not tournament.has_round_left or len(entrants) < FEWEST_TO_GO_ON:
        _finish(tournament)
        return
    notices.forget_time(tournament)
    tournament.status, tournament.round = Tournament.Status.PLAYING, tournament.round + 1
    random = Random(f"{tournament.screen_key}:{tournament.round}")
    ranked = list(entrants)
    if not standings.has_results:
        random.shuffle(ranked)
    earlier = ([seat.entrant_id for seat in table.seats.all()] for table in standings.tables)
    seated = [ranked[:FINALISTS]] if tournament.is_in_final else seating.seat(ranked, earlier)
    for number, table in enumerate(seated, start=1):
        tables.deal(tournament, number, [entrants[pk] for pk in random.sample(table, len(table))])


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
        tables.close_rooms(tournament)
        was_expected = tournament.is_scheduled
        _finish(tournament)
        tournament.break_ends_at, tournament.ended_early = None, True
        if was_expected:
            notices.called_off(tournament, by)
