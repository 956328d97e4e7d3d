"""A person's tournaments, on the home page and beside their clubs."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.rooms.services import membership
from games.tournaments.services import entrants, overview, rounds, tables
from tests.support.groups import club_of, guests, started, tournament_of


def waiting(user, besides=()):
    return [each.tournament for each in overview.waiting_for(user, besides)]


def test_the_card_leads_back_to_a_table_that_you_walked_away_from(mina, otto, client_of):
    tournament, you = started(mina, [otto, *guests(3)]), client_of(otto)
    room = tables.room_of(tournament, otto)
    assert waiting(otto, [room]) == []
    membership.leave(room, otto)
    way = f"{tournament.get_absolute_url()}tables/{tournament.tables.get().pk}/enter/"
    page = you.get("/").text
    assert (f'action="{way}"' in page, "Round 1 of 2" in page) == (True, True)
    assert you.post(way).url == room.get_absolute_url()


def test_a_table_comes_first_and_the_cards_and_queries_are_bounded(mina, otto):
    playing = started(mina, [otto, *guests(3)])
    with CaptureQueriesContext(connection) as few:
        waiting(otto)
    newest = [tournament_of(mina, [otto]) for _ in range(3)][-1]
    with CaptureQueriesContext(connection) as many:
        assert waiting(otto) == [playing, newest]
    assert len(many) == len(few)


def test_a_tournament_that_you_left_or_that_is_over_has_no_card(mina, otto):
    tournament = started(mina, [otto, *guests(4)])
    entrants.leave(tournament, otto)
    assert (waiting(otto), waiting(mina)) == ([], [tournament])
    rounds.end(tournament)
    assert waiting(mina) == []


def test_a_club_s_tournament_is_offered_to_the_members_who_can_enter(mina, otto, jo):
    tournament = tournament_of(mina, club=club_of(mina, otto))
    assert (waiting(otto), waiting(jo)) == ([tournament], [])
    entrants.enter(tournament, otto)
    entrants.remove(tournament, tournament.entrants.get().pk)
    assert waiting(otto) == []


def test_tournaments_are_listed_beside_clubs(mina, client_of, client):
    started(mina, guests(4))
    page = client_of(mina).get("/clubs/").text
    for words in ("Winter Cup", "4 players", "Round 1 of 2"):
        assert words in page
    assert "Organise a tournament" in client.get("/clubs/").text
