"""What a room shows and offers once its match is over."""

import re

import pytest
from django.utils.html import strip_tags

from accounts.guests import create_guest
from games.catalog import GAMES
from games.engine.lead import Comeback, Lead, RoundLead, comeback
from games.engine.outcome import Outcome, Participation
from games.rooms.services import membership
from tests.support.cast import play_out, stacked, table
from tests.support.pages import act, page

LOW, HIGH = "AS AH 2C 2D", "9S 9H 10C 10D"


def finished(*people, deal):
    play_out(room := table("boyo", *people, deal=deal, rounds=1))
    return room


def test_anyone_seated_can_ask_for_a_rematch_and_take_it_back(mina, otto, client_of):
    room = finished(mina, otto, deal=stacked(LOW, HIGH))
    host, other = client_of(mina), client_of(otto)
    for _ in range(2):
        act(other, room, "ask-rematch", wanted="on")
    assert "Ready for a rematch: Otto." in page(host, room)
    act(other, room, "ask-rematch")
    assert "Ready for a rematch" not in page(host, room)


def test_a_wish_for_a_rematch_lapses_with_the_next_match(mina, otto, client_of):
    room = finished(mina, otto, deal=stacked(LOW, HIGH))
    host, other = client_of(mina), client_of(otto)
    act(other, room, "ask-rematch", wanted="on")
    act(host, room, "rematch", game="boyo")
    act(other, room, "ask-rematch", wanted="on")  # From the old page.
    room.refresh_from_db()
    play_out(room)
    assert "Ready for a rematch" not in page(host, room)


def test_a_watcher_cannot_ask_for_a_rematch(mina, otto, jo, client_of):
    room = finished(mina, otto, deal=stacked(LOW, HIGH))
    membership.enter(room, jo, sit=False)
    act(client_of(jo), room, "ask-rematch", wanted="on")
    assert "Ready for a rematch" not in page(client_of(mina), room)


def test_the_tally_counts_this_rooms_matches_alone(mina, otto, client_of, monkeypatch):
    finished(mina, otto, deal=stacked(HIGH, LOW))
    room, host = finished(mina, otto, deal=stacked(LOW, HIGH)), client_of(mina)
    for hands in ((HIGH, LOW), (LOW, HIGH)):
        monkeypatch.setattr("games.matches.services.log.fresh_shuffle", lambda h=hands: stacked(*h))
        act(host, room, "rematch", game="boyo")
        room.refresh_from_db()
        assert host.get(f"{room.get_absolute_url()}recap/").status_code == 204
        play_out(room)
    recap = " ".join(strip_tags(host.get(f"{room.get_absolute_url()}recap/").text).split())
    assert recap.endswith("Wins here, after 3 matches Mina 2 Otto 1")


def swapped_for_an_ace(mina, otto, first_card):
    """Mina trades her first card for an ace, which leaves her 10 to Otto's 11."""
    deal = stacked(f"{first_card} 2S 3S 4S", "AH 2H 3H 5H", then="8D AD")
    room = table(
        "boyo", mina, otto, deal=deal, rounds=1, played="0 ready, 1 ready, 0 draw, 0 swap 0"
    )
    play_out(room)
    return room


def recap_of(room, client):
    return client.get(f"{room.get_absolute_url()}recap/").text


def test_the_best_moment_is_a_comeback(mina, otto, client_of):
    recap = recap_of(swapped_for_an_ace(mina, otto, "QS"), client_of(otto))
    assert "<strong>Mina comes from 8 behind to take the lead</strong>" in recap
    assert "Mina kept the drawn card in their spot 1" in recap
    assert "move=4&" in recap


def test_a_small_swing_is_no_best_moment(mina, otto, client_of):
    recap = recap_of(swapped_for_an_ace(mina, otto, "9S"), client_of(mina))
    assert "Wins here" in recap
    assert "Best moment" not in recap


@pytest.mark.parametrize(
    ("winners", "expected"),
    [
        ("11000", Comeback(0, 0, 5, 2)),
        ("10100", None),
        ("00011", None),
        ("1100", None),
        ("1100010", None),
    ],
    ids=["at the last trick", "never far behind", "always ahead", "shared", "won back from level"],
)
def test_a_comeback_in_boink_is_from_two_tricks_behind(winners, expected):
    tricks = [winners[:played] for played in range(len(winners) + 1)]
    totals = tuple((each.count("0"), each.count("1"), 0) for each in tricks)
    places = (1, 1 if totals[-1][0] == totals[-1][1] else 2, 3)
    outcome = Outcome(places, (Participation.FULL,) * 3)
    lead = Lead(GAMES["boink"], (RoundLead(totals, (), True),), outcome, True, False)
    assert comeback(lead) == expected


def test_the_best_moment_opens_in_the_replay_for_a_player_alone(mina, otto, jo, client_of):
    room = swapped_for_an_ace(mina, otto, "QS")
    membership.enter(room, jo, sit=False)
    own, watchers = (client_of(who).get(f"{room.get_absolute_url()}recap/") for who in (mina, jo))
    [link] = re.findall(r'href="(.*?)"', own.text)
    assert client_of(mina).get(link.replace("&amp;", "&")).status_code == 200
    assert "Best moment" in watchers.text
    assert "href" not in watchers.text


def test_the_result_to_share_names_everyone_in_order(mina, otto, client_of):
    room = finished(mina, otto, deal=stacked(HIGH, LOW))
    [text] = re.findall(r'id="result-text".*?>(.*?)</textarea>', page(client_of(otto), room))
    headline, first, second, link = text.split("&#10;")
    assert (headline, first, link) == ("BOYO · Otto wins!", "🥇 Otto · 6", "http://testserver")
    assert second.startswith("🥈 Mina")


def test_a_match_that_was_won_by_the_deal_has_no_best_moment(mina, otto, client_of):
    room = finished(mina, otto, deal=stacked(HIGH, LOW))
    recap = client_of(mina).get(f"{room.get_absolute_url()}recap/").text
    assert "Wins here" in recap
    assert "Best moment" not in recap


def test_everyone_who_shares_a_place_stands_on_its_step(mina, otto, jo, client_of):
    pia = create_guest("Pia")
    room = finished(mina, otto, jo, pia, deal=stacked(*(f"2{s} 3{s} 4{s} 5{s}" for s in "SHDC")))
    [podium] = re.findall(r'class="podium".*?</b>', page(client_of(mina), room))
    assert re.findall("<bdi>(.*?)</bdi>", podium) == ["Mina", "Otto", "Jo", "Pia"]
