"""What a room shows and offers once its match is over."""

import re

from django.utils.html import strip_tags

from accounts.guests import create_guest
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


def test_the_best_moment_opens_in_the_replay_for_a_player_alone(mina, otto, jo, client_of):
    room = finished(mina, otto, deal=stacked(LOW, HIGH))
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


def test_a_losers_call_is_not_the_best_moment(mina, otto, client_of):
    room = finished(mina, otto, deal=stacked(HIGH, LOW))
    recap = client_of(mina).get(f"{room.get_absolute_url()}recap/").text
    assert "<strong>Otto wins the match</strong>" in recap


def test_everyone_who_shares_a_place_stands_on_its_step(mina, otto, jo, client_of):
    pia = create_guest("Pia")
    room = finished(mina, otto, jo, pia, deal=stacked(*(f"2{s} 3{s} 4{s} 5{s}" for s in "SHDC")))
    [podium] = re.findall(r'class="podium".*?</b>', page(client_of(mina), room))
    assert re.findall("<bdi>(.*?)</bdi>", podium) == ["Mina", "Otto", "Jo", "Pia"]
