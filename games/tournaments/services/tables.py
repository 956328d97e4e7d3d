"""One table of a round: dealing it, coming to it, scoring it and voiding it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs.models import Result
from games.clubs.services import seasons
from games.engine.acts import ACTS, Act
from games.engine.bots import REGULAR
from games.engine.moves import Move
from games.models import Match, Player, Room
from games.services.errors import Refused
from games.services.play import arranged, directing, log, matches
from games.services.rooms import entry, membership, seats
from games.services.rooms.changes import changing
from games.tournaments.models import Entrant, Seat, Table, Tournament


def deal(tournament: Tournament, number: int, entrants: Sequence[Entrant]) -> None:
    """For the current round. Call while changing the tournament."""
    players = [Player(user=each.user) for each in entrants]
    missing = max(0, tournament.game.seats[0] - len(players))
    players += [Player(label=name, bot=REGULAR) for name in seats.BOT_NAMES[:missing]]
    match = arranged.start(
        arranged.Description(
            kind=Room.Kind.TOURNAMENT,
            game=tournament.game,
            players=players,
            options=tournament.options,
            timer=tournament.timer,
            first=matches.choose_first(len(players)),
            parent_path=tournament.get_absolute_url(),
            is_public=tournament.club_id is None,  # Its link is open to anyone.
        )
    )
    table = tournament.tables.create(round=tournament.round, number=number, match=match)
    Seat.objects.bulk_create(
        Seat(table=table, entrant=each, number=n) for n, each in enumerate(entrants)
    )


def find(tournament: Tournament, table_id: int) -> Table:
    if table := tournament.tables.filter(pk=table_id).select_related("match__room").first():
        return table
    raise Refused(_("That table is not one of this tournament’s."))


def room_of(tournament: Tournament, user: User | None) -> Room | None:
    """Where they should be playing now, unless they have walked out of it."""
    own = tournament.tables.in_play().filter(seats__entrant__user=user.pk if user else 0)
    rooms = Room.objects.filter(match__in=own.values("match"))
    return rooms.filter(members__user=user).first() if user else None


def enter(table: Table, user: User) -> Room:
    """To take one's own seat back, or else to watch."""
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


def stand_in(match_id: int, seat: int) -> None:
    with suppress(Refused):  # Another process got there first.
        log.append(Match.objects.get(pk=match_id), Move(Act.STAND_IN, seat))


def score(table: Table, match: Match, players: Sequence[Player]) -> None:
    """Called as its match ends. It takes no lock, as the table's move is waiting."""
    absent = _absent(match)
    awards, seated = seasons.awards(players, absent), list(table.seats.all())
    for seat in seated:
        (seat.points, seat.is_win), seat.was_absent = awards[seat.number], seat.number in absent
    Seat.objects.bulk_update(seated, ["points", "is_win", "was_absent"])
    if (club := table.tournament.club) and not club.is_closed:
        seasons.count(club, match, players, absent)


def _absent(match: Match) -> set[int]:
    """Seats in which a stand-in or the timer made most of the moves."""
    lead = Counter[int]()
    for move, auto in match.moves.values_list("data", "auto"):
        if "seat" in move and move["do"] not in ACTS:
            lead[move["seat"]] += 1 if auto else -1
    return {seat for seat, moves in lead.items() if moves > 0}


def void(table: Table) -> None:
    """It gives nobody points, in the club's season either. Call while changing the tournament."""
    if table.match.room and table.match.in_play:
        with suppress(Refused):  # It has just ended, or is damaged.
            directing.direct(table.match.room, Move(Act.CLOSE), host=None)
    table.is_void = True
    table.save(update_fields=["is_void"])
    Result.objects.filter(match=table.match).delete()  # A struck one could be counted again.


def close_rooms(tournament: Tournament) -> None:
    """Each page in them then reloads, and is sent on to its next table or to the standings."""
    rooms = Room.objects.filter(match__tournament_table__tournament=tournament, is_closed=False)
    for room in rooms.order_by("pk"):
        with suppress(Refused), changing(room):  # A moderator has just closed it.
            room.is_closed = True
