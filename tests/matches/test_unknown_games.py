"""Something stored for a game that this release doesn't have costs only its own pages."""

import pytest

from games.clubs.models import Club
from games.models import Match, Room
from games.tournaments.models import Tournament
from tests.support.cast import lobby
from tests.support.groups import club_match, club_of, club_table, tournament_of


@pytest.mark.parametrize("model", [Club, Match, Room, Tournament])
def test_lists_stay_whole_and_its_own_page_says_so(model, mina, otto, client_of):
    club = club_of(mina, otto)
    club_match(club, mina, otto)
    club_table(club, mina, otto)
    lobby("boyo", otto, public=True)
    lobby("boyo", mina)
    tournament_of(mina, club=club)
    model.objects.update(game_key="snap")
    client = client_of(mina)
    client.raise_request_exception = False
    lists = ["/", "/clubs/", "/matches/", "/tournaments/"]
    lists += [] if model is Club else [club.get_absolute_url()]
    assert [path for path in lists if client.get(path).status_code != 200] == []
    page = client.get(model.objects.earliest("pk").get_absolute_url())
    assert (page.status_code, "can’t be" in page.text) == (409, True)
