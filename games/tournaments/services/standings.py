"""A tournament's entrants and tables, read in a fixed number of queries."""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from games.clubs.points import Award
from games.services.person import Person, told_apart
from games.tournaments import ranking
from games.tournaments.models import Entrant, Seat, Table, Tournament

PODIUM = 3


class Standing(NamedTuple):
    rank: int
    entrant: Entrant
    person: Person
    record: ranking.Record
    table: Table | None  # Where they are playing now.


class Round(NamedTuple):
    number: int
    is_final: bool
    tables: list[tuple[Table, list[tuple[Person, Seat]]]]


class Standings:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # Tables first, so that everyone at one is among the entrants.
        tables = tournament.tables.select_related("match__room").prefetch_related("seats")
        self.tables = list(tables)
        self.entrants = {each.pk: each for each in tournament.entrants.select_related("user")}

    @cached_property
    def people(self) -> dict[int, Person]:
        named = told_apart(
            Person.of(each.user) if each.user else Person.unknown(each.name, each.pk)
            for each in self.entrants.values()
        )
        return dict(zip(self.entrants, named, strict=True))

    @cached_property
    def rows(self) -> list[Standing]:
        """Someone who left keeps their place. Someone who was removed has none."""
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
        records = {each.entrant: each for each in ranking.rank(ranked, rounds, final)}
        return [
            Standing(n, self.entrants[pk], self.people[pk], records[pk], playing.get(pk))
            for n, pk in enumerate(records, start=1)
        ]

    @property
    def has_results(self) -> bool:
        return any(table.counts for table in self.tables)

    @property
    def has_final_result(self) -> bool:
        return any(row.record.final is not None for row in self.rows)

    @property
    def podium(self) -> list[Standing]:
        return self.rows[:PODIUM] if self.tournament.is_over and self.has_results else []

    @property
    def still_in(self) -> list[Entrant]:
        """Best first."""
        entrants = (row.entrant for row in self.rows)
        return [each for each in entrants if each.is_in and each.user and each.user.is_active]

    @property
    def tables_in_play(self) -> int:
        return sum(table.in_play for table in self.tables)

    @property
    def rounds(self) -> list[Round]:
        """The latest first."""
        return [
            Round(n, n > self.tournament.round_count, [(each, self._seated(each)) for each in same])
            for n, same in groupby(self.tables, lambda table: table.round)
        ][::-1]

    def _seated(self, table: Table) -> list[tuple[Person, Seat]]:
        seats = sorted(table.seats.all(), key=lambda seat: -seat.points)
        return [(self.people[seat.entrant_id], seat) for seat in seats]


def _awards(table: Table) -> dict[int, Award]:
    return {seat.entrant_id: Award(seat.points, seat.is_win) for seat in table.seats.all()}
