"""The moment at which a call of BOYO is seen to have won or lost."""

import pytest
from playwright.sync_api import expect

from tests.support.cast import play, stacked, table

CALLED = "0 ready, 1 ready, 0 call, 1 draw, 1 discard, 1 end_turn"
LOW, HIGH = "AS AC 2C 3C", "KS KC QC JC"
LISTEN = """window.heard = [];
    room.addEventListener("table:sound", ({ detail }) => heard.push(detail.name))"""


def at_the_reveal(visit, viewer, caller, rival, hand, *, rounds=2, **browser):
    """A page whose timers stand still, just as the cards are turned over."""
    deal = stacked(hand, "5D 6D 7D 8D")
    room = table("boyo", caller, rival, deal=deal, played=CALLED, rounds=rounds, call_stakes=True)
    you = visit(viewer, room, prepare=lambda page: page.clock.install(), **browser)
    you.page.clock.pause_at(you.page.evaluate("Date.now() / 1000 + 1"))
    you.page.evaluate(LISTEN)
    you.moves(lambda: play(room, "reveal"))
    return you


@pytest.mark.parametrize(
    ("hand", "rounds", "shout", "sound"),
    [(LOW, 2, "Made it!", "made"), (HIGH, 1, "Caught!", "caught")],
    ids=["won", "lost in the last round"],
)
def test_it_comes_once_between_the_count_and_the_result(
    hand, rounds, shout, sound, visit, mina, otto
):
    you = at_the_reveal(visit, otto, mina, otto, hand, rounds=rounds)
    you.page.clock.run_for(1900)
    expect(you(".shout")).to_have_count(0)
    expect(you("#plate-0 .stake")).to_be_hidden()
    expect(you("#announcer")).not_to_contain_text(shout)
    assert you.page.evaluate("heard") == []
    you.page.clock.run_for(400)
    expect(you(".shout strong")).to_have_text(shout)
    expect(you(".shout")).to_be_in_viewport(ratio=1)
    expect(you("#plate-0 .stake")).to_be_visible()
    expect(you("#announcer")).to_contain_text(f"{shout} Mina called BOYO and had")
    you.page.clock.run_for(1400)
    expect(you(".shout")).to_have_count(0)
    you.page.keyboard.press("Shift")
    expect(you("#verdict strong")).to_be_visible()
    assert you.page.evaluate("heard") == [sound]


def test_skipping_the_count_leaves_nothing_over_continue(visit, mina, otto):
    you = at_the_reveal(visit, mina, mina, otto, LOW)
    you.page.keyboard.press("Shift")
    expect(you("#act-continue")).to_be_visible()
    expect(you(".shout")).to_have_count(0)
    expect(you("#announcer")).to_contain_text("Made it! You called BOYO and had 7")


def test_it_is_still_under_reduced_motion_and_not_repeated_on_coming_back(visit, mina, otto):
    you = at_the_reveal(visit, mina, mina, otto, HIGH, reduced_motion="reduce")
    you.page.clock.run_for(2300)
    expect(you(".shout")).to_have_css("animation-name", "none")
    you.page.reload()
    you.wait_until_live()
    you.page.clock.run_for(2300)
    expect(you("#verdict")).to_be_visible()
    expect(you(".shout")).to_have_count(0)
    expect(you("#announcer")).not_to_contain_text("Caught!")
