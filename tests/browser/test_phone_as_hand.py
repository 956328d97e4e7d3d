"""A phone while a television shows the table."""

from playwright.sync_api import expect

from tests.support.cast import play, stacked, table
from tests.support.tv import attached


def test_it_shows_the_card_to_beat_under_a_boink(visit, mina, otto, jo):
    attached(room := table("boink", otto, jo, mina, deal=stacked("5C", "9C", "9H")))
    play(room, "0 play 5C, 1 play 9C")
    you = visit(mina, room)
    expect(you(".played:visible")).to_have_id("on-9C")
    play(room, "2 boink 9H")
    expect(you("#on-9H")).to_be_visible()
    expect(you("#on-9C")).to_be_visible()
