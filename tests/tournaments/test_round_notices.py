"""Entrants are called to each round's table."""

import pytest

from games.tournaments.services import entrants, rounds, tables
from tests.support.groups import finish_round, guests, next_round, started
from tests.support.notices import told
from tests.support.pages import sign_in

FIRST = "Round 1 of Winter Cup has begun. Take your seat."


@pytest.fixture
def cup(mina, jo):
    return started(mina, [*guests(4), jo], round_count=1, has_final=True)


def test_it_leads_to_their_table_and_clears_there(cup, mina, jo, client_of):
    client, room = client_of(jo), tables.room_of(cup, jo)
    assert (told(client), told(client_of(mina))) == ([FIRST], [])
    opened = client.get(f"/notifications/{jo.notifications.get().pk}/", follow=True)
    assert opened.redirect_chain[-1][0] == room.get_absolute_url()
    assert told(client) == []


def test_only_finalists_are_called_to_the_final(cup, jo, client_of, clock):
    finish_round(cup, dealt=False)
    next_round(cup, clock)
    leader = cup.entrants.first().user
    assert leader.notifications.count() == 2
    assert jo.notifications.count() == 1
    assert "The final of Winter Cup has begun" in client_of(leader).get("/notifications/").text


@pytest.mark.parametrize(
    "happen",
    [
        pytest.param(lambda cup, jo: finish_round(cup), id="played"),
        pytest.param(lambda cup, jo: rounds.void_table(cup, cup.tables.get().pk), id="void"),
        pytest.param(lambda cup, jo: rounds.end(cup), id="ended"),
        pytest.param(entrants.leave, id="left"),
        pytest.param(lambda cup, jo: entrants.remove(cup, cup.entrants.last().pk), id="removed"),
    ],
)
def test_it_clears_when_there_is_no_seat_to_take(happen, cup, jo, client_of):
    happen(cup, jo)
    assert told(client_of(jo)) == []


def test_muting_the_organiser_does_not_lose_a_round(mina, jo, client_of):
    jo.ignores.create(other=mina)
    started(mina, [jo, *guests(3)])
    assert told(client_of(jo)) == [FIRST]


def test_it_follows_a_guest_into_an_account(cup, otto, jo, client_of):
    sign_in(client := client_of(jo), otto.username)
    assert told(client) == [FIRST]
