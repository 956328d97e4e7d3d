"""One table of a round: dealing it, coming to it and closing it."""

from collections.abc import Sequence
from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.models import User
from games.engine.bots import BOT_NAMES, REGULAR
from games.errors import Refused
from games.models import Player, Room
from games.models.kinds import RoomKind
from games.rooms.services import arranged, entry, membership, starting
from games.rooms.services.changes import changing
from games.tournaments import notices
from games.tournaments.models import Entrant, Seat, Table, Tournament
from games.tournaments.watches import CALL, STANDINGS

ROOM_KIND = RoomKind(
    key="tournament",
    label=gettext_lazy("Tournament"),
    unattended_after=0,
    no_show_seconds=30,  # Its players may have to be fetched from another page.
    parent_label=gettext_noop("Tournament standings"),
    onward="tournaments/onward.html",
)


def deal(tournament: Tournament, number: int, entrants: Sequence[Entrant]) -> None:
    """Deal a table of the current round. Call it while changing the tournament."""
    players = [Player(user=each.user) for each in entrants]
    missing = max(0, tournament.game.seats[0] - len(players))
    players += [Player(label=name, bot=REGULAR) for name in BOT_NAMES[:missing]]
    match = arranged.start(
        arranged.Description(
            kind=ROOM_KIND,
            game=tournament.game,
            players=players,
            options=tournament.options,
            timer=tournament.timer,
            first=starting.choose_first(len(players)),
            parent_path=tournament.get_absolute_url(),
            is_public=tournament.club_id is None,  # Its link is open to anyone.
        )
    )
    table = tournament.tables.create(round=tournament.round, number=number, match=match)
    Seat.objects.bulk_create(
        Seat(table=table, entrant=each, number=n) for n, each in enumerate(entrants)
    )
    notices.seated(table, entrants)
    CALL.changed()
    STANDINGS.changed()


def find(tournament: Tournament, table_id: int) -> Table:
    if table := tournament.tables.filter(pk=table_id).select_related("match__room").first():
        return table
    raise Refused(_("That table is not one of this tournament’s."))


def room_of(tournament: Tournament, user: User | None) -> Room | None:
    """Return the room where the user should be playing now, unless they have walked out of it."""
    own = tournament.tables.in_play().filter(seats__entrant__user=user.pk if user else 0)
    rooms = Room.objects.filter(match__in=own.values("match"))
    return rooms.filter(members__user=user).first() if user else None


def enter(table: Table, user: User) -> Room:
    """Give the user their seat back, or else let them watch."""
    room = table.match.room
    if room is None or not table.in_play:
        raise Refused(_("That table has finished."))
    with changing(room):
        is_out = table.tournament.entrants.filter(user=user, status=Entrant.Status.REMOVED).exists()
        if is_out or entry.is_kept_out(room, [user.pk]):
            raise Refused(_("You can’t join this room."))
        if entry.player_in(room, user):
            membership.enter(room, user, sit=True)
        elif room.members.count() >= entry.MAX_MEMBERS:
            raise Refused(_("This room can’t hold any more people."))
        else:
            room.members.get_or_create(user=user)
    return room


def close_rooms(tables: QuerySet[Table]) -> None:
    """Their pages then reload, and go on to the next table or the standings."""
    rooms = Room.objects.filter(match__tournament_table__in=tables, is_closed=False)
    for room in rooms.order_by("pk"):
        with suppress(Refused), changing(room):  # A moderator has just closed it.
            room.is_closed = True
