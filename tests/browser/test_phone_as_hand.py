"""A phone while a television shows the table."""

from playwright.sync_api import expect

from games.catalog import GAMES
from tests.browser.fit import CLASHES
from tests.browser.person import SIDEWAYS
from tests.browser.tours.common import BOYO_HANDS
from tests.support.cast import logged, move, play, stacked, table
from tests.support.tv import attached


def test_it_shows_the_card_to_beat_under_a_boink(visit, mina, otto, jo):
    attached(room := table("boink", otto, jo, mina, deal=stacked("5C", "9C", "9H")))
    play(room, "0 play 5C, 1 play 9C")
    you = visit(mina, room)
    expect(you(".played:visible")).to_have_id("on-9C")
    play(room, "2 boink 9H")
    expect(you("#on-9H")).to_be_visible()
    expect(you("#on-9C")).to_be_visible()


def test_the_full_table_is_one_press_away_in_mid_move(visit, mina, otto, jo):
    deal = stacked(*BOYO_HANDS[:3], then="2D 9C")
    attached(room := table("boyo", mina, otto, jo, deal=deal))
    play(room, "0 ready, 1 ready, 2 ready, 0 draw")
    you = visit(mina, room)
    you.press("Peek at a rival")
    you.press("Full table")
    you("#zoom-2").click()
    you.moves(you.spot(2, 1).click)
    assert logged(room)[-1] == move("0 peek_rival 2 1")


def test_its_cards_are_larger_than_the_full_tables_on_its_side(visit, mina, otto, jo):
    you = visit(mina, size=SIDEWAYS, reduced_motion="reduce")
    for game in GAMES:
        attached(room := table(game, mina, otto, jo))
        you.enter(room)
        card = you(".own .card").first
        in_hand = card.bounding_box()["width"]
        assert you.page.evaluate(CLASHES, "main") == []
        you.press("Full table")
        assert in_hand > card.bounding_box()["width"] * 1.15
