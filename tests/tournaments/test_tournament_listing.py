"""A tournament can choose to be found until it begins."""

from datetime import UTC, datetime

import pytest

from accounts.models import SiteSwitches
from games.tournaments.models import Tournament
from games.tournaments.services import entrants, rounds, start_time
from tests.support.calendars import go_to
from tests.support.groups import club_of, guests, listed, tournament_of

FORM = {"name": "Cup", "round_count": 2, "has_final": "False", "timer": 15, "game": "boyo"}


def shown(client):
    return [each.name for each in client.get("/tournaments/listed/").context["page"]]


def day(number):
    return datetime(2027, 1, number, tzinfo=UTC)


def test_it_is_unlisted_unless_its_organiser_says_so(mina, client, client_of):
    client_of(mina).post("/tournaments/new/", FORM | {"name": "Private"})
    client_of(mina).post("/tournaments/new/", FORM | {"is_listed": "True", "description": "<Hi>"})
    assert shown(client) == ["Cup"]
    page = client.get("/clubs/").text
    assert ("&lt;Hi&gt;" in page, "Private" in page) == (True, False)


def test_the_soonest_come_first(mina, client):
    for name, starts_at in {"Later": day(20), "Sooner": day(19), "Some day": None}.items():
        listed(tournament_of(mina, name=name, starts_at=starts_at))
    assert shown(client) == ["Sooner", "Later", "Some day"]


@pytest.mark.parametrize("why", ["begun", "off", "missed", "entered", "blocked", "full", "switch"])
def test_it_is_shown_only_while_it_is_of_use(why, mina, otto, client_of, clock, monkeypatch):
    cup = listed(tournament_of(mina, guests(4), starts_at=day(19)))
    assert shown(client_of(otto)) == ["Winter Cup"]
    {
        "begun": lambda: rounds.start_next(cup, 0),
        "off": lambda: rounds.end(cup),
        "missed": lambda: (go_to(clock, 2027, 1, 20), start_time.attend_due()),
        "entered": lambda: entrants.enter(cup, otto),
        "blocked": lambda: mina.ignores.create(other=otto, blocks=True),
        "full": lambda: monkeypatch.setattr(entrants, "MAX_ENTRANTS", 4),
        "switch": SiteSwitches(pk=1, public_rooms=False).save,
    }[why]()
    assert shown(client_of(otto)) == []


def test_a_private_club_lists_none(mina, client, client_of):
    path = f"{club_of(mina).get_absolute_url()}tournaments/new/"
    assert "only if its club is" in client_of(mina).get(path).text
    client_of(mina).post(path, FORM | {"is_listed": "True"})
    cup = Tournament.objects.get()
    assert not cup.is_listed
    listed(cup)  # As if the club had been listed then.
    assert (shown(client), client.get(cup.get_absolute_url()).status_code) == ([], 403)


def test_a_clubs_is_entered_by_joining_the_club(mina, client):
    cup = listed(tournament_of(mina, club=listed(club_of(mina))))
    assert shown(client) == ["Winter Cup"]
    door = client.get(cup.get_absolute_url()).url
    assert client.post(door, {"nickname": "Sam"}).url == cup.get_absolute_url()
    client.post(cup.get_absolute_url())
    assert cup.entrants.get().name == "Sam"
