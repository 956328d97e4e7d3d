"""Choosing house rules, and who is told about them."""

import json
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from accounts.signals import guest_signed_in
from games.catalog import GAMES
from games.engine.record import read_record, replay
from games.history.services import statistics
from games.models import Match
from games.rooms.services import last_rules
from tests.support.cast import lobby, newest_room, play_out, table
from tests.support.pages import act
from tests.support.sweeps import preset

BOYO = GAMES["boyo"]
CAMBIO, RACE = preset(BOYO, "cambio"), preset(BOYO, "race")
RULEBOOK = {"rounds": 3, "decks": 1}


def options(room):
    room.refresh_from_db()
    return room.options


def test_a_preset_is_one_press_and_single_rules_follow(mina, client_of):
    room, host = lobby("boyo", mina, rounds=5), client_of(mina)
    act(host, room, "rules", preset="cambio")
    assert options(room) == BOYO.clean_options(CAMBIO | {"rounds": 5})
    act(host, room, "rules", lock_caller="False", limit="50")
    act(host, room, "settings", rounds=2, decks=1, timer=0)
    changes = {"rounds": 2, "lock_caller": False, "limit": 50}
    assert options(room) == BOYO.clean_options(CAMBIO | changes)
    act(host, room, "rules", preset="race")
    assert options(room) == BOYO.clean_options(RACE)
    act(host, room, "rules", preset="boyo")
    room.refresh_from_db()
    assert room.options_by_game == {"boyo": RULEBOOK}


@pytest.mark.parametrize(
    ("make", "game", "data", "words"),
    [
        (lobby, "boyo", {"preset": "snap"}, "Rules: Select a valid choice"),
        (lobby, "boyo", {"preset": "race", "limit": "75"}, "Score limit: Select a valid choice"),
        (lobby, "boink", {"preset": "race"}, "Rules: Select a valid choice"),
        (table, "boyo", {"preset": "race"}, "under way"),
    ],
)
def test_a_bad_or_late_choice_changes_nothing(make, game, data, words, mina, client_of):
    room = make(game, mina, bots=2)
    before = options(room)
    assert words in act(client_of(mina), room, "rules", **data).text
    assert (options(room), last_rules.of(mina)) == (before, {})


def test_joiners_and_the_public_list_are_told_what_differs(mina, otto, client_of):
    room = lobby("boyo", mina, otto, public=True, **CAMBIO)
    address = room.get_absolute_url()
    for page in (Client().get("/"), Client().get(address), client_of(otto).get(address)):
        assert "Cambio" in page.text
        assert "The caller’s cards are locked." in page.text
        assert "There are no jokers." not in page.text
    act(client_of(mina), room, "rules", preset="boyo")
    assert "Cambio" not in Client().get("/").text + Client().get(address).text


def test_every_house_rule_has_words_unless_another_makes_it_idle():
    for rule in BOYO.house_rules:
        for value, _label in rule.choices:
            assert len(BOYO.differences({rule.key: value})) == (value != rule.default)
    assert BOYO.differences({"taps": "off", "tap_rivals": True}) == ("There is no tapping.",)


def test_a_hosts_last_rules_come_back_in_the_next_room_and_against_bots(mina, client_of):
    room, host = lobby("boyo", mina), client_of(mina)
    act(host, room, "rules", preset="race")
    act(host, room, "leave")
    host.post("/new/", {"game": "boink"})
    act(host, newest_room(), "game", game="boyo")
    assert options(newest_room()) == BOYO.clean_options(RACE)
    assert host.get("/play/").context["offered_rules"][0].preset == "race"
    assert 'name="limit" value="100"' in host.get("/").text
    act(host, newest_room(), "rules", preset="boyo")
    host.post("/new/", {"game": "boyo"})
    assert options(newest_room()) == RULEBOOK


def test_a_guests_last_rules_pass_to_an_account_that_has_none(mina, otto, jo):
    last_rules.remember(jo, BOYO, CAMBIO)
    last_rules.remember(otto, BOYO, RACE)
    for user in (otto, mina):
        guest_signed_in.send(None, guest=jo, user=user)
    assert (last_rules.of(otto), last_rules.of(mina)) == ({"boyo": RACE}, {"boyo": CAMBIO})


@pytest.mark.parametrize(
    ("game", "data", "wanted"),
    [
        ("boyo", {}, {}),
        ("boyo", {"preset": "race", "jokers": "True"}, RACE | {"jokers": True}),
        ("boink", {"rounds": "20", "tokens": "2"}, {"rounds": 20, "tokens": 2}),
    ],
)
def test_play_vs_bots_takes_the_rules_that_its_form_names(game, data, wanted, mina, client_of):
    last_rules.remember(mina, BOYO, CAMBIO)
    client_of(mina).post("/play/", {"game": game, "bots": 2, **data})
    assert Match.objects.get().options == GAMES[game].clean_options(wanted)


def test_a_refused_form_keeps_its_rules(mina, client_of):
    page = client_of(mina).post("/play/", {"game": "boyo", "bots": 9, "preset": "cambio"})
    assert page.context["offered_rules"][0].preset == "cambio"
    page = client_of(mina).post("/play/", {"game": "boyo", "bots": 2, "taps": "some"})
    assert ("Taps: Select a valid choice" in page.text, Match.objects.count()) == (True, 0)


def test_a_race_ends_at_the_limit_and_downloads_in_format_2(mina, otto, client_of):
    room, client = table("boyo", mina, otto, **RACE), client_of(mina)
    ended = play_out(room).match
    assert (len(ended.scores) < 20, max(ended.totals) >= 100) == (True, True)
    address = room.match.get_absolute_url()
    assert "There is no tapping." in client.get(address).text
    record = read_record(client.get(reverse("download", args=[room.match.slug])).content)
    assert (record.format, len(record.options), replay(record, GAMES)) == (2, 11, ended)


def test_scores_under_house_rules_stay_out_of_the_average(mina, otto):
    plain = play_out(table("boyo", mina, otto, rounds=1))
    play_out(table("boyo", mina, otto, **RACE))
    figures = statistics.of(mina)[0]
    assert (figures.matches, figures.average) == (2, plain.match.totals[0])
    assert [point.value for point in figures.averages] == [figures.average]


def test_an_imported_record_keeps_its_house_rules(mina, client_of):
    text = (Path(__file__).parents[1] / "cases" / "boyo-house-tap-rival.json").read_text()
    page = client_of(mina).post("/import/", {"text": text}, follow=True)
    assert "You can tap a rival’s card" in page.text
    assert json.loads(mina.imports.get().record)["format"] == 2


def test_the_list_of_matches_names_the_rules_that_a_score_was_made_under(mina, client_of):
    for rules in ({}, CAMBIO):
        play_out(table("boyo", mina, bots=1, rounds=1, **rules))
    assert client_of(mina).get("/matches/").text.count("Cambio") == 1
