"""A room may lead back to a feature's page, and only that feature says what the page is."""

import pytest

from games.clubs.services import tables
from games.models import Match, Room
from games.rooms.services import seats, starting
from tests.support.cast import lobby, play_out
from tests.support.groups import club_of, finish_round, guests, started

CLUB_WORDS = {
    "door": "This is a club’s table",
    "lobby": "the club’s season",
    "menu": ">Club</a>",
    "closed": "Back to the club",
}


@pytest.fixture
def mentions_of_a_club(mina, otto, client_of):
    """How often each of the room's pages has a club's words, from its door to its closing."""

    def follow(room):
        host, path = client_of(mina), room.get_absolute_url()
        pages = {"door": client_of(otto).get(path), "lobby": host.get(path)}
        seats.add_bot(room, mina, "Regular")
        starting.start(room, mina)
        play_out(room)
        pages["menu"] = host.get(path)
        Room.objects.filter(pk=room.pk).update(is_closed=True)
        pages["closed"] = host.get(path)
        return {name: page.text.count(CLUB_WORDS[name]) for name, page in pages.items()}

    return follow


def test_a_clubs_table_leads_back_to_it(mina, mentions_of_a_club):
    room = tables.open_table(club_of(mina).members.get(), mina)
    assert mentions_of_a_club(room) == {"door": 1, "lobby": 1, "menu": 2, "closed": 1}


def test_another_parent_is_not_called_a_club(mina, mentions_of_a_club):
    room = lobby("boyo", mina)
    Room.objects.filter(pk=room.pk).update(parent_path="/leagues/1/")
    room.refresh_from_db()
    assert mentions_of_a_club(room) == dict.fromkeys(CLUB_WORDS, 0)


def test_a_tournaments_match_is_not_called_friendly(mina, client_of):
    finish_round(started(mina, guests(4)))
    page = client_of(mina).get(Match.objects.earliest("pk").get_absolute_url()).text
    assert "Unrated: it wasn’t set up as a rated match." in page
