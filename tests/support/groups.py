"""Setting the scene: clubs and tournaments."""

from datetime import date, time

from accounts.guests import create_guest
from games.catalog import GAMES
from games.clubs.models import Night
from games.clubs.services import clubs, members, nights, seasons
from games.clubs.services import tables as club_tables
from games.models import Match
from games.rooms.services import membership, seats, starting
from games.tournaments.services import entrants, planning, rounds
from games.tournaments.services.standings import Standings
from tests.support.cast import play_out

NAMES = [
    "Ada",
    "Ben",
    "Cleo",
    "Dev",
    "Elif",
    "Finn",
    "Gus",
    "Hana",
    "Ivo",
    "Juno",
    "Kai",
    "Lena",
    "Milo",
]


def guests(count):
    return [create_guest(NAMES[n] if n < len(NAMES) else f"Guest {n}") for n in range(count)]


def club_of(owner, *others, name="Tuesday Club"):
    """Its usual game is one round of BOYO."""
    club = clubs.found(owner, name)
    clubs.configure(row(club, owner), name, GAMES["boyo"], {"rounds": 1}, 30)
    for user in others:
        members.join(club, user)
    club.refresh_from_db()
    return club


def listed(gathering, description="All are welcome"):
    gathering.is_listed, gathering.description = True, description
    gathering.save(update_fields=["is_listed", "description"])
    return gathering


def row(club, user):
    return club.members.get(user=user)


def club_table(club, host, *others, bots=0):
    """A room whose match has started."""
    room = club_tables.open_table(row(club, host), host)
    for user in others:
        membership.enter(room, user, sit=True)
    for _ in range(bots):
        seats.add_bot(room, host, "Regular")
    starting.start(room, host)
    return room


def club_match(club, *people, bots=0):
    play_out(room := club_table(club, *people, bots=bots))
    return room.match


def points(club, number=None):
    season = club.seasons.get(number=number) if number else club.seasons.latest()
    return {
        each.person.name: each.points for each in seasons.standings(season, members.roster(club))
    }


def night_of(club, organiser, **fields):
    """The tests' clock stands at Friday 15 January 2027, 08:00 UTC."""
    usual = {"day": date(2027, 1, 19), "time": time(19, 30), "zone": "Europe/London"}
    nights.save(row(club, organiser), night := Night(**usual | fields))
    return night


def tournament_of(organiser, people=(), club=None, game="boyo", **plan):
    usual = {"name": "Winter Cup", "timer": 15, "round_count": 2, "has_final": False}
    plan = usual | {"game": GAMES[game], "options": {"rounds": 1}} | plan
    tournament = planning.create(organiser, club and row(club, organiser), **plan)
    tournament.screen_key = "seeded"  # The seating is drawn from it.
    tournament.save()
    for user in people:
        entrants.enter(tournament, user)
    return tournament


def started(organiser, people, **plan):
    rounds.start_next(tournament := tournament_of(organiser, people, **plan), 0)
    return tournament


def rooms(tournament):
    """Of the tables that are playing."""
    return [table.match.room for table in tournament.tables.in_play()]


def finish_round(tournament, *, dealt=True):
    """Not `dealt`, it ends at once with places in the order of entry, for tests of what follows."""
    for table in tournament.tables.in_play():
        if dealt:
            play_out(table.match.room)
            continue
        order = list(table.seats.order_by("entrant").values_list("number", flat=True))
        for place, seat in enumerate(order, start=1):
            table.match.players.filter(seat=seat).update(place=place)
        Match.objects.filter(pk=table.match_id).update(status=Match.Status.FINISHED)
    rounds.advance(tournament)


def next_round(tournament, clock):
    clock.advance(rounds.BREAK.seconds)
    rounds.advance(tournament)


def seating_of(tournament, number):
    seated = tournament.tables.filter(round=number)
    return [{seat.entrant.name for seat in table.seats.all()} for table in seated]


def ranking(tournament):
    tournament.refresh_from_db()
    return {each.person.name: each.record.points for each in Standings(tournament).rows}
