"""The rules draw each example, so these hold the captions' claims to what is drawn."""

from statistics import mean

import pytest

from games.boyo.rule_set import RULEBOOK
from games.catalog import GAMES
from games.screens.presenters import examples_of


def cards(group):
    return " ".join(str(each.card or "-") for each in group.cards)


@pytest.mark.parametrize("key", GAMES)
def test_a_rules_page_has_examples_tips_and_questions(key, db, client):
    page = client.get(f"/rules/{key}/").text
    assert min(map(page.count, ("<figure>", '<li class="panel">', "<details>"))) >= 5


def test_boyos_examples_end_as_their_captions_say():
    drawn = {
        example.title: [
            " | ".join(f"{cards(group)} {group.note}".strip() for group in picture.groups)
            for picture in example.pictures
        ]
        for example in examples_of("boyo")
    }
    assert drawn == {
        "Swap a high card away": [
            "QC 8S AD KH 17 points | 5H",
            "QC 8S AD KH 17 points | 3D",
            "3D 8S AD KH 10 points | QC",
        ],
        "A wrong TAP and a right one": [
            "2C 8S 6D AH 17 points | 8H",
            "2C 8S 6D AH JC 27 points | 8H",
            "2C - 6D AH JC 19 points | 8S",
        ],
        "All three powers of a black king": [
            "4H 2S JD 5C 21 points | JOKER 6C 3S 7H 15 points | KS",
            "4H 2S JOKER 5C 10 points | JD 6C 3S 7H 26 points | KS",
        ],
        "A call is not yet a win": [
            "AS 2D JOKER 4C 6 points | 3H 9S AC JOKER 12 points | QH",
            "AS 2D JOKER 4C 6 points | 3H KD AC JOKER 1 point | 9S",
        ],
    }


def test_boinks_examples_end_as_their_captions_say():
    ends = {}
    for example in examples_of("boink"):
        groups = example.pictures[0].groups
        [winner] = [f"{group.label} {cards(group)}" for group in groups if group.wins]
        ends[example.title] = winner, [len(group.tokens) for group in groups]
    assert ends == {
        "Only the suit led can win": ("You JC", [3, 3, 3, 3]),
        "Steal a trick": ("You KD", [3, 3, 3, 2]),
        "A Boink on a Boink": ("Gizmo 10S", [3, 2, 2, 3]),
        "Overtaken": ("Widget QD", [3, 1, 3, 4]),
        "Out of the suit": ("You JH", [3, 2, 3, 2]),
        "An ace is not safe": ("Gizmo AS", [3, 3, 2, 3]),
    }


def test_an_unseen_card_is_worth_what_the_tip_says():
    assert round(mean(map(RULEBOOK.points, RULEBOOK.pack))) == 6
