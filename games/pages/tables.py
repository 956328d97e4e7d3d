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


class OwnTable(NamedTuple):
    room: Room
    people: Sequence[Person]
    status: str = ""
    is_own_turn: bool = False


def own_tables(user: User, rooms: Sequence[Room]) -> list[OwnTable]:
    """Those that wait for this person come first."""
    matches = [room.match for room in rooms if room.match and room.in_play]
    tables = log.load_many(matches)
    players = grouped(Player.objects.filter(match__in=matches).select_related("user"), "match_id")
    seats = Seat.objects.filter(room__in=rooms).select_related("user", "bot_profile")
    seated = grouped(seats, "room_id")
    found = [
        _in_play(user, room, tables[room.match_id], players[room.match_id])
        if room.match_id in tables
        else OwnTable(room, told_apart(map(Person.seated, seated[room.pk])))
        for room in rooms
    ]
    return sorted(found, key=lambda each: not each.is_own_turn)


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
