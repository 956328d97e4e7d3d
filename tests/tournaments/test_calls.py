"""Any page calls an entrant to their table."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.rooms.services import membership
from games.tournaments.services import entrants, rounds
from tests.support.cast import table
from tests.support.groups import finish_round, guests, next_round, rooms, started, tournament_of

CALL = "/tournaments/call/"
EXPECTS_A_CALL = "css/calls"


def called_to(page):
    return re.findall(r'href="(/r/\w+/)">Go to your table', page.text)


def test_a_page_opened_in_the_break_hears_of_the_next_round(mina, otto, client_of, clock):
    tournament, you = started(mina, [otto, *guests(3)]), client_of(otto)
    match = rooms(tournament)[0].match
    finish_round(tournament)
    replay = you.get(f"{match.get_absolute_url()}replay/")
    assert (EXPECTS_A_CALL in replay.text, called_to(replay)) == (True, [])
    assert you.get(CALL, {"stamp": ""}).status_code == 204
    next_round(tournament, clock)
    [room], answer = rooms(tournament), you.get(CALL, {"stamp": ""})
    assert called_to(answer) == called_to(you.get("/")) == [room.get_absolute_url()]
    [stamp] = re.findall(r'name="stamp" value="(\d+)"', answer.text)
    assert you.get(CALL, {"stamp": stamp}).status_code == 204
    rounds.end(tournament)
    assert you.get(CALL, {"stamp": stamp}).text == ""


def test_other_tables_and_tournaments_call_but_its_own_pages_do_not(mina, otto, client_of):
    tournament, you = started(mina, [otto, *guests(3)]), client_of(otto)
    [room], path = rooms(tournament), tournament.get_absolute_url()
    for own in (room.get_absolute_url(), f"{path}?stay", f"{path}tv/"):
        assert EXPECTS_A_CALL not in you.get(own).text
    for other in (table("boyo", otto, bots=1), tournament_of(mina, [otto])):
        assert called_to(you.get(other.get_absolute_url())) == [room.get_absolute_url()]
    assert not called_to(you.get(CALL, {"besides": path}))
    membership.leave(room, otto)
    assert not called_to(you.get("/"))


def test_someone_in_no_tournament_pays_one_query_and_never_polls(mina, otto, client, client_of):
    entrants.leave(started(mina, [otto, *guests(3)]), otto)
    for visitor, most in ((client, 0), (client_of(mina), 1), (client_of(otto), 1)):
        with CaptureQueriesContext(connection) as queries:
            assert EXPECTS_A_CALL not in visitor.get("/conduct/").text
        assert sum("tournaments_" in each["sql"] for each in queries) == most
        assert visitor.get(CALL).text == ""
