"""Sentences say whose a thing is, and suit the language that they are read in."""

import re

import polib
import pytest
from django.utils import translation

from accounts.models import SiteSwitches
from games.boink.ui import advice as boink_advice
from games.boyo.ui import advice as boyo_advice
from games.boyo.ui import narration
from games.catalog import GAMES
from games.language import in_language, listed, translate
from tests.support.cast import lobby, play_out, stacked, table
from tests.support.pages import page
from tests.support.sweeps import preset

DEAL = stacked("QC 8S AD 2C", "5D JC 4H 6S", "JS 3C 9D KH", then="JH QH 5C")


def cambio(*people, played):
    rules = preset(GAMES["boyo"], "cambio") | {"rounds": 1}
    return table("boyo", *people, deal=DEAL, played=f"0 ready, 1 ready, 2 ready, {played}", **rules)


@pytest.mark.parametrize(
    ("played", "told"),
    [
        (
            "0 tap_rival 2 1 1",
            (
                "You tapped Otto’s spot 2: right, and gave the card from your spot 3",
                "Mina tapped your spot 2: right, and gave you the card from their spot 3",
                "Mina tapped Otto’s spot 2: right, and gave the card from their own spot 3",
            ),
        ),
        (
            "0 tap_rival 2 1 0",
            (
                "You tapped Otto’s spot 1: wrong, penalty in your spot 5",
                "Mina tapped your spot 1: wrong, penalty in their spot 5",
                "Mina tapped Otto’s spot 1: wrong, penalty in their own spot 5",
            ),
        ),
    ],
)
def test_a_tap_on_a_rival_is_told_to_each_seat_and_replay(played, told, mina, otto, jo, client_of):
    room = cambio(mina, otto, jo, played=played)
    readers = list(zip(map(client_of, (mina, otto, jo)), told, strict=True))
    for client, words in readers:
        assert page(client, room).count(words) == 2  # In the ticker and in What happened.
    play_out(room)
    for client, words in readers:
        assert words in client.get(f"{room.match.get_absolute_url()}replay/").text


def test_every_spot_number_in_a_move_says_whose_it_is():
    pairs = (*narration._SENTENCES.values(), *narration._WITH_FACE.values())
    sentences = " ".join([*(each for pair in pairs for each in pair), *narration._AT_YOU.values()])
    assert set(re.findall(r"(\S+) spot %", sentences)) == {"your", "their", "own", "%(rival)s’s"}


def test_a_given_card_is_marked_as_new_and_not_as_swapped(mina, otto, jo, client_of):
    shown = page(client_of(otto), cambio(mina, otto, jo, played="0 tap_rival 2 1 1"))
    assert 'id="spot-1-1" class="spot changed"' in shown
    assert "traded" not in shown


def test_no_house_rule_shares_its_words_with_a_refusal(message_templates):
    both = {"games/boyo/house_rules.py", "games/boyo/legality.py"}
    entries = polib.pofile(message_templates["django"])
    assert [each.msgid for each in entries if both <= dict(each.occurrences).keys()] == []


def test_the_locked_caller_reads_as_a_rule():
    [rule] = GAMES["boyo"].differences({"lock_caller": True})
    assert in_language("de", translate, rule) == "Wer BOYO ruft, hat danach gesperrte Karten."


@pytest.mark.parametrize(
    ("name", "word"),
    [("Inés", "e"), ("Íñigo", "e"), ("hilda", "e"), ("Hierro", "y"), ("Yago", "y"), ("Otto", "y")],
)
def test_spanish_joins_a_name_by_its_sound(name, word):
    assert in_language("es", listed, ["Mina", "Jo", name]) == f"Mina, Jo {word} {name}"


@pytest.mark.parametrize(("advice", "unit"), [(boyo_advice, "point"), (boink_advice, "pli")])
def test_french_is_singular_below_two(advice, unit):
    with translation.override("fr"):
        units = [advice.heading("", cost).split()[-1] for cost in (0.5, 1, 1.9, 2, 2.5)]
    assert units == [unit] * 3 + [f"{unit}s"] * 2


@pytest.mark.parametrize("is_on", [True, False])
def test_only_a_chat_that_is_on_asks_for_a_hello(is_on, mina, client_of):
    SiteSwitches(pk=1, chat=is_on).save()
    assert ("Say hello!" in page(client_of(mina), lobby("boyo", mina))) is is_on
