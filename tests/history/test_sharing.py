"""Share links, from the replay and after they are revoked."""

import pytest

from games.matches.services import replays
from games.models import ImportedMatch, Match
from tests.support.cast import play_out, table


@pytest.fixture
def match(mina, otto):
    play_out(room := table("boyo", mina, otto, rounds=1))
    return room.match


def test_two_players_who_share_at_once_are_given_one_key(match, mina, otto):
    both = [replays.find(match.slug, user) for user in (mina, otto)]
    keys = {replays.share(found, shared=True).share_key for found in both}
    assert keys == {Match.objects.get().share_key}


def test_the_replays_link_is_the_matchs_one_share_link(match, mina, client_of, settings):
    settings.SITE_URL = "https://cards.example"
    client, route = client_of(mina), f"/matches/{match.slug}/share/"
    assert client.post(route).url == match.get_absolute_url()
    key = Match.objects.get().share_key
    assert (
        f"https://cards.example/matches/{key}/replay/" in client.post(route, {"for": "replay"}).text
    )


def test_only_a_player_is_offered_a_private_matchs_link(match, mina, jo, client_of):
    def offered(user, key):
        return 'id="open-share"' in client_of(user).get(f"/matches/{key}/replay/").text

    key = replays.share(replays.find(match.slug, mina), shared=True).share_key
    assert (offered(mina, key), offered(jo, key)) == (True, False)
    assert client_of(jo).post(f"/matches/{key}/share/", {"for": "replay"}).status_code == 403
    record = client_of(mina).get(f"/matches/{key}/record.json").text
    client_of(mina).post("/import/", {"text": record})
    assert not offered(mina, ImportedMatch.objects.get().slug)


def test_a_public_match_is_shared_by_its_plain_address(mina, otto, client):
    play_out(room := table("boyo", mina, otto, public=True, rounds=1))
    path = f"/matches/{room.match.slug}/replay/"
    assert (
        f'value="http://testserver{path}?round=1&amp;move=2&' in client.get(f"{path}?move=2").text
    )


def test_a_revoked_link_says_so(match, mina, client):
    found = replays.find(match.slug, mina)
    key = replays.share(found, shared=True).share_key
    replays.share(found, shared=False)
    response = client.get(f"/matches/{key}/replay/?move=2")
    assert (response.status_code, "was revoked" in response.text) == (404, True)
    assert "was revoked" not in client.get("/matches/nosuchmatch0/replay/").text
