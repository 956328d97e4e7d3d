import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.history.services import statistics
from games.rooms.services import directing
from tests.support.cast import move, play_out, stacked, table

LOW_AND_HIGH = stacked("AS AH 8S AC", "KS QS JS 10S", then="8H")


def test_the_list_filters_by_game_result_opponent_and_date(clock, mina, otto, jo, client_of):
    won = table("boyo", mina, otto, deal=LOW_AND_HIGH, rounds=1)
    lost = table("boyo", jo, mina, deal=LOW_AND_HIGH, rounds=1)
    play_out(won), play_out(lost)
    clock.advance(5 * 24 * 3600)
    dropped = table("boink", mina, bots=2)
    directing.direct(dropped, move("close"), host=mina)
    table("boyo", mina, otto)

    def found(query):
        return [
            play.match.room for play in client_of(mina).get(f"/matches/?{query}").context["page"]
        ]

    assert found("") == found("since=soon") == [dropped, lost, won]
    assert found("result=won") == found("opponent=OTT") == [won]
    assert found("result=lost") == found("game=boyo&opponent=jo") == [lost]
    assert (
        found("result=abandoned")
        == found("opponent=pixel")
        == found("since=2027-01-17")
        == [dropped]
    )
    assert found("until=2027-01-15") == [lost, won]
    assert found("opponent=mina") == []
    backwards = client_of(mina).get("/matches/?since=2027-01-17&until=2027-01-15")
    assert "before the first date" in backwards.text


def test_statistics_count_wins_feats_and_rivals(mina, otto, jo):
    played = "0 ready, 1 ready, 0 tap 2, 1 tap 0"
    play_out(table("boyo", mina, otto, deal=LOW_AND_HIGH, played=played, rounds=1))
    play_out(
        table("boyo", otto, mina, deal=LOW_AND_HIGH, played="0 ready, 1 ready, 1 tap 0", rounds=1)
    )
    tricks = "0 play 5S, 1 boink 5H, 2 play 2S, 1 play 9C, 2 boink 9D, 0 play JC"
    play_out(table("boink", mina, otto, jo, deal=stacked("5S JC", "5H 9C", "2S 9D"), played=tricks))
    boyo, _ = statistics.of(mina)
    assert (boyo.matches, boyo.wins, boyo.averages[0]) == (2, 1, 3)
    assert boyo.feats == [("Tap accuracy", 1, 2), ("Calls that won", 1, 1)]
    assert [(r["user"].name, r["played"], r["ahead"], r["behind"]) for r in boyo.rivals] == [
        ("Otto", 2, 1, 1)
    ]
    stood = [statistics.of(user)[1].feats[0][1:] for user in (otto, jo)]
    assert stood == [(1, 1), (0, 1)]


def test_head_to_head_is_shown_to_its_owner_only(mina, otto, client, client_of):
    play_out(table("boyo", mina, otto))
    assert "Head to head" in client_of(mina).get("/players/Mina/").text
    assert "Otto" not in client.get("/players/Mina/").text


@pytest.mark.parametrize("path", ["/matches/", "/profile/", "/leaderboard/", "/"])
def test_pages_make_a_fixed_number_of_queries(path, mina, otto, client_of):
    client, counts = client_of(mina), []
    for _ in range(2):
        for _ in range(3):
            play_out(table("boyo", mina, otto, rounds=1, rated=True, timer=30, public=True))
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
