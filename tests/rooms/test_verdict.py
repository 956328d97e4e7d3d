"""What a round's result says of its call of BOYO."""

import re

import pytest
from django.utils.html import strip_tags

from tests.support.cast import play, stacked, table
from tests.support.pages import page

CALLED = "0 ready, 1 ready, 0 call, 1 draw, 1 discard, 1 end_turn"


def verdicts(client, room):
    found = re.findall(r'<p id="verdict".*?</p>', page(client, room), re.DOTALL)
    return [strip_tags(each).strip() for each in found]


@pytest.mark.parametrize(
    "rules",
    [{"rounds": 2}, {"rounds": 1, "call_stakes": True, "lock_caller": True}],
    ids=["rulebook", "last round with stakes"],
)
@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("AS AC 2C 3C", "Made it! {} called BOYO and had 7. Nobody had less."),
        ("2C 3C 4C 5C", "Made it! {} called BOYO and had 14. Nobody had less."),
        ("2C 3C 4C 6C", "Caught! {} called BOYO and had 15, but the lowest hand was 14."),
    ],
    ids=["lowest", "level", "beaten"],
)
def test_a_call_wins_unless_a_hand_is_lower(hand, words, rules, mina, otto, client_of):
    room = table("boyo", mina, otto, deal=stacked(hand, "2D 3D 4D 5D"), played=CALLED, **rules)
    assert verdicts(client_of(mina), room) == []
    play(room, "reveal")
    assert verdicts(client_of(mina), room) == [words.format("You")]
    assert verdicts(client_of(otto), room) == [words.format("Mina")]
