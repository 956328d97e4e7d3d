"""A tournament's entrants and tables, read in a fixed number of queries."""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from games.clubs.points import Award
from games.clubs.services import seasons
from games.clubs.services.seasons import Seated
from games.models import Player
from games.person import Person, told_apart
from games.tournaments import ranking
from games.tournaments.models import Entrant, Table, Tournament

PODIUM = 3


class EntrantStanding(NamedTuple):
    rank: int | None  # Until they have played, none.
    entrant: Entrant
    person: Person
    record: ranking.Placing
    table: Table | None  # Where they are playing now.


class SeatedRound(NamedTuple):
    number: int
    is_final: bool
    tables: list[tuple[Table, list[Seated]]]


class Standings:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # Tables first, so that everyone at one is among the entrants.
        tables = tournament.tables.select_related("match__room")
        self.tables = list(tables.prefetch_related("seats", "match__players"))
        self.entrants = {each.pk: each for each in tournament.entrants.select_related("user")}

    @cached_property
    def people(self) -> dict[int, Person]:
        named = told_apart(each.person for each in self.entrants.values())
        return dict(zip(self.entrants, named, strict=True))

    @cached_property
    def rows(self) -> list[EntrantStanding]:
        """The ranked entrants. Those who left keep their place, and the removed have none."""
        counted = [table for table in self.tables if table.counts]
        rounds = [_awards(each) for each in counted if each.round <= self.tournament.round_count]
        final = _awards(counted[-1]) if len(counted) > len(rounds) else {}
        ranked = [pk for pk, each in self.entrants.items() if each.status != each.Status.REMOVED]
        playing = {
            seat.entrant_id: table
            for table in self.tables
            if table.in_play
            for seat in table.seats.all()
        }
        played = {
            pk for table in counted for pk, each in _players(table).items() if not each.was_absent
        }
        records = {each.entrant: each for each in ranking.rank(ranked, rounds, final, played)}
        return [
            EntrantStanding(each.place, self.entrants[pk], self.people[pk], each, playing.get(pk))
            for pk, each in records.items()
        ]

    @property
    def has_results(self) -> bool:
        return any(table.counts for table in self.tables)

    @property
    def has_final_result(self) -> bool:
        return any(row.record.final is not None for row in self.rows)

    @property
    def podium(self) -> list[EntrantStanding]:
        placed = [row for row in self.rows if row.rank and row.rank <= PODIUM]
        return placed if self.tournament.is_over else []

    @property
    def champions(self) -> list[Person]:
        return [row.person for row in self.podium if row.rank == 1]

    @property
    def still_in(self) -> list[Entrant]:
        """The entrants who can be seated, the best first."""
        entrants = (row.entrant for row in self.rows)
        return [each for each in entrants if each.is_in and each.user and each.user.is_active]

    @property
    def tables_in_play(self) -> int:
        return sum(table.in_play for table in self.tables)

    @property
    def rounds(self) -> list[SeatedRound]:
        """The rounds with their tables, the latest first."""
        return [
            SeatedRound(
                n, n > self.tournament.round_count, [(each, self._seated(each)) for each in same]
            )
            for n, same in groupby(self.tables, lambda table: table.round)
        ][::-1]

    def _seated(self, table: Table) -> list[Seated]:
        awards = _awards(table) if table.counts else {}
        rows = (
            Seated(self.people[pk], player, round(awards[pk].points) if awards else None)
            for pk, player in _players(table).items()
        )
        return sorted(rows, key=lambda row: row.player.place or 0)


def _players(table: Table) -> dict[int, Player]:
    """Return a table's players by their entrants' ids."""
    by_seat = {player.seat: player for player in table.match.players.all()}
    return {seat.entrant_id: by_seat[seat.number] for seat in table.seats.all()}


def _awards(table: Table) -> dict[int, Award]:
    players = _players(table)
    by_seat = seasons.awards(players.values())
    return {pk: by_seat[player.seat] for pk, player in players.items()}
