import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.history.services import statistics
from games.models import Match, Review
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
    assert (boyo.matches, boyo.wins, boyo.averages[0].value) == (2, 1, 3)
    assert boyo.feats == [("Tap accuracy", 1, 2), ("Calls that won", 1, 1)]
    assert statistics.head_to_head(mina) == [(otto, 3, 2, 1), (jo, 1, 1, 0)]
    stood = [statistics.of(user)[1].feats[0][1:] for user in (otto, jo)]
    assert stood == [(1, 1), (0, 1)]


def test_a_profile_shows_private_company_only_to_those_who_were_there(
    mina, otto, jo, client, client_of
):
    play_out(private := table("boyo", mina, otto, rounds=1))
    play_out(public := table("boyo", mina, bots=1, rounds=1, public=True))

    def shown(viewer):
        page = viewer.get("/players/Mina/")
        rivals = [each.user for each in page.context["rivals"] or ()]
        return [each.play.match for each in page.context["summaries"]], rivals

    assert shown(client_of(mina)) == ([public.match, private.match], [otto])
    assert shown(client_of(otto)) == ([public.match, private.match], [mina])
    assert shown(client_of(jo)) == shown(client) == ([public.match], [])
    assert "Otto" not in client.get("/players/Mina/").text


def test_a_streak_counts_wins_since_the_last_loss(mina, otto):
    streaks = []
    for seated in ((mina, otto), (otto, mina), (mina, otto), (mina, otto)):
        play_out(table("boyo", *seated, deal=LOW_AND_HIGH, rounds=1))
        streaks.append(statistics.of(mina)[0].streak)
    assert streaks == [1, 0, 1, 2]


def test_a_row_has_places_time_rating_and_accuracy_and_a_chart_has_dates(
    clock, mina, otto, client_of
):
    for _ in range(2):
        clock.advance(24 * 3600)
        room = table("boyo", otto, mina, deal=LOW_AND_HIGH, rounds=1, rated=True, timer=30)
        play_out(room)
    Match.objects.update(started_at=F("ended_at") - timedelta(minutes=7))
    marked = [{"faults": [], "credits": [], "decisions": 4, "marks": 3}]
    Review.objects.create(player=room.match.players.get(user=mina), steps=1, results=marked)
    page = client_of(mina).get("/profile/").text
    row = " ".join(strip_tags(re.search(r'summaries">(.*?)</li>', page, re.S)[1]).split())
    assert row == (
        "2 BOYO Place 2 17 Jan 2027, 08:00 · 7&nbsp;min −61 Rating 75% Accuracy Otto 11 Mina 40"
    )
    dates = re.search(r'"dates hint">(.*?)</p>', page)[1]
    assert strip_tags(dates) == "16 Jan 2027 17 Jan 2027"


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
