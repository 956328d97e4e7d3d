"""A person's open tables, as the home page shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.table import Table
from games.grouping import grouped
from games.matches.services import log
from games.models import Player, Room, Seat
from games.person import Person, told_apart

IN_FULL = 3  # And any more at which people are waiting for this person.


class OwnTable(NamedTuple):
    room: Room
    people: Sequence[Person]
    status: str = ""
    is_own_turn: bool = False

    @property
    def has_company(self) -> bool:
        return sum(not person.is_bot for person in self.people) > 1

    @property
    def is_urgent(self) -> bool:
        return self.is_own_turn and self.has_company

    @property
    def is_over(self) -> bool:
        return self.room.match is not None and not self.room.in_play


class OwnTables(NamedTuple):
    in_full: list[OwnTable]
    others: list[OwnTable]


def own_tables(user: User, rooms: Sequence[Room]) -> OwnTables:
    """`rooms` has the latest first. Bots can wait, so tables with other people lead."""
    seats = Seat.objects.filter(room__in=rooms).select_related("user", "bot_profile")
    seated = grouped(seats, "room_id")
    found = [OwnTable(room, told_apart(map(Person.seated, seated[room.pk]))) for room in rooms]
    found.sort(key=_precedence)
    # Saying whose turn it is takes a reading of the log.
    read = [each.room for n, each in enumerate(found) if n < IN_FULL or each.has_company]
    matches = [room.match for room in read if room.match and room.in_play]
    logs = log.load_many(matches)
    players = grouped(Player.objects.filter(match__in=matches).select_related("user"), "match_id")
    found = [
        _in_play(user, each.room, logs[pk], players[pk])
        if (pk := each.room.match_id) in logs
        else each
        for each in found
    ]
    found.sort(key=_precedence)
    shown = sum(
        each.is_urgent or (n < IN_FULL and not each.is_over) for n, each in enumerate(found)
    )
    return OwnTables(found[:shown], found[shown:])


def _precedence(table: OwnTable) -> tuple[bool, ...]:
    in_play = table.room.in_play
    return table.is_over, not table.is_urgent, in_play and not table.has_company, not in_play


def _in_play(user: User, room: Room, table: Table, players: Sequence[Player]) -> OwnTable:
    people = told_apart(map(Person.playing, players))
    own = next((each.seat for each in players if each.user_id == user.pk), None)
    if table.paused:
        return OwnTable(room, people, _("Paused"))
    if own in table.stand_ins:
        return OwnTable(room, people, _("A bot is playing for you"))
    if own in table.waiting_for:
        return OwnTable(room, people, _("Your turn"), is_own_turn=True)
    if len(table.waiting_for) == 1:
        name = people[table.waiting_for[0]].in_sentence
        return OwnTable(room, people, _("Waiting for %(name)s") % {"name": name})
    return OwnTable(room, people)
