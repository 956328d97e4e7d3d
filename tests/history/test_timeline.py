import json
import re

import pytest

from games.catalog import GAMES
from games.engine.lead import lead_of
from games.matches.services import replays
from games.matches.services.records import record_of
from games.models import Match
from games.rooms.services import directing, membership
from games.screens import lead_chart
from tests.support.cast import move, play_out, stacked, table

PLAYED = (
    "0 peek 0, 0 peek 1, 1 peek 0, 0 ready, 1 ready, 0 draw, 0 swap 0, 0 end_turn, "
    "1 draw, 1 blind_swap 3 0 1, 1 discard, 1 end_turn"
)


def moments(page):
    listed = re.search(r'<ol class="key-moments">.*?</ol>', page.text, re.S)[0]
    return re.findall(r'data-move="(\d+)".*?<strong>(.*?)</strong>', listed, re.S)


def timeline(page):
    """All that a replay's page says or draws about the lead."""
    controls = page.text[page.text.index('class="controls"') : page.text.index('id="happened"')]
    return controls, re.findall(r'data-lead="(.*?)"', page.text)


def boyo(mina, otto, rival="5D JC 4H 6S"):
    deal = stacked("QC 8S AD 2C", rival, then="JH 3D 10H")
    return table("boyo", mina, otto, deal=deal, played=PLAYED, rounds=1)


def test_an_estimate_follows_the_cards_seen_and_ends_in_the_true_scores(mina, otto):
    play_out(room := boyo(mina, otto))
    seen, true = (lead_of(record_of(room.match), GAMES, seat).rounds[0] for seat in (0, None))
    moves = (0, 2, 7, 10, -1)  # The deal, two peeks, a swap, the blind swap and the reveal.
    assert [seen.totals[n] for n in moves] == [(24, 24), (30, 24), (23, 24), (21, 26), (12, 27)]
    assert [true.totals[n] for n in moves] == [(21, 25), (21, 25), (14, 25), (12, 27), (12, 27)]


def test_cards_that_a_seat_never_saw_leave_no_trace_in_its_timeline(mina, otto, client_of):
    client, rooms = client_of(mina), [boyo(mina, otto), boyo(mina, otto, rival="KH JOKER AS 2D")]
    for room in rooms:
        directing.direct(room, move("close"), host=mina)

    def are_alike(query):
        paths = (f"{room.match.get_absolute_url()}replay/?{query}" for room in rooms)
        first, second = (timeline(client.get(path)) for path in paths)
        return first == second

    queries = ("view=saw", "view=knew", "view=all", "view=knew&seat=2")
    assert list(map(are_alike, queries)) == [True, True, False, False]


def test_a_shared_link_and_an_import_have_the_same_moments_without_a_you(
    mina, otto, jo, client, client_of
):
    play_out(room := boyo(mina, otto))
    own, path = client_of(mina), room.match.get_absolute_url()
    assert moments(own.get(f"{path}replay/")) == [
        ("1", "Otto seems to take the lead"),
        ("7", "You seem to take the lead"),
        ("10", "Two cards change hands"),
        ("13", "BOYO is called"),
        ("17", "You win the match"),
    ]
    own.post(f"{path}share/")
    shared = client.get(f"/matches/{Match.objects.get().share_key}/")
    record = own.get(f"{path}record.json").text
    imported = client_of(jo).post("/import/", {"text": record}, follow=True)
    assert moments(shared) == moments(imported)
    assert moments(shared)[-1] == ("17", "Mina wins the match")


def test_boinks_moments_are_exact(mina, otto, jo, client_of):
    deal = stacked("9S 2C", "9D KH", "JS AD")
    room = table("boink", mina, otto, jo, deal=deal, played="0 play 9S, 1 boink 9D, 2 play JS")
    play_out(room)
    page = client_of(mina).get(f"{room.match.get_absolute_url()}replay/")
    assert moments(page)[:2] == [("2", "A Boink lands"), ("3", "Jo takes the lead")]
    assert timeline(page)[1][:2] == ["It is level at the top", "Jo leads by 1"]


@pytest.mark.parametrize("game", GAMES)
def test_a_match_that_ended_at_the_deal_has_a_timeline(game, mina, otto, client_of):
    directing.direct(room := table(game, mina, otto, bots=1), move("close"), host=mina)
    for page in ("", "replay/"):
        answer = client_of(mina).get(room.match.get_absolute_url() + page)
        assert moments(answer) == [("0", "The match ends early")]


def test_whoever_walks_out_does_not_win_by_their_cards(mina, otto, client_of):
    room = table(
        "boyo", mina, otto, deal=stacked("KH KD AS AD", "QS QD JS JD"), rated=True, timer=30
    )
    membership.leave(room, mina)
    assert moments(client_of(mina).get(room.match.get_absolute_url())) == [
        ("0", "Otto wins the match")
    ]


def test_a_long_match_draws_no_more_than_a_short_one_may(mina, otto, client_of):
    play_out(room := table("boyo", mina, otto, rounds=1))
    client = client_of(mina)
    record = json.loads(client.get(f"{room.match.get_absolute_url()}record.json").text)
    turn = [{"do": "take", "spot": 0}, {"do": "end_turn"}]
    laps = [each | {"seat": seat} for seat in (0, 1) for each in turn] * 300
    record["rounds"] = [{"seed": "long", "moves": record["rounds"][0]["moves"][:2] + laps}]
    page = client.post("/import/", {"text": json.dumps(record)}, follow=True)
    points = [len(each.split()) for each in re.findall(r'points="(.*?)"', page.text)]
    assert 2 < max(points) <= lead_chart.MOST_POINTS + 1
    assert len(moments(page)) <= 6


def test_a_step_never_asks_for_the_lead(mina, otto, client_of, monkeypatch):
    play_out(room := boyo(mina, otto))
    monkeypatch.delattr(replays, "_lead")
    step = client_of(mina).get(f"{room.match.get_absolute_url()}replay/?from=1&move=2")
    assert "move 2 of" in step.text


def test_pins_keep_their_order_and_their_distance():
    assert lead_chart.spread_out([0, 1, 50, 98, 99, 100]) == [0, 7.5, 50, 85, 92.5, 100]
