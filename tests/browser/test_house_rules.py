"""Tapping a rival's card: quick, apart from tapping your own, and free if the race is lost."""

import pytest
from playwright.sync_api import expect

from games.catalog import GAMES
from tests.support.cast import logged, move, play, stacked, table
from tests.support.sweeps import preset


@pytest.fixture
def room(mina, otto, jo):
    deal = stacked("QC 8S AD 2C", "5D JC 4H 6S", "JS 3C 9D KH", then="JH QH 5C")
    rules = preset(GAMES["boyo"], "cambio")
    return table("boyo", mina, otto, jo, deal=deal, played="0 ready, 1 ready, 2 ready", **rules)


def test_it_takes_three_presses_or_four_keys(room, visit, mina):
    you = visit(mina, room)
    you.press("TAP RIVAL")
    you.press("Otto’s spot 1")
    you.moves(you.spot(0, 0).click)
    you.sees("You tapped Otto’s spot 1: wrong, penalty in your spot 5")
    for key in "g21":
        you.page.keyboard.press(key)
    you.moves(lambda: you.page.keyboard.press("2"))
    you.sees("You tapped Jo’s spot 1: right, and gave the card from your spot 2")
    assert logged(room)[3:] == [move("0 tap_rival 0 1 0"), move("0 tap_rival 1 2 0")]


def test_a_slip_or_a_lost_race_plays_nothing(room, visit, mina):
    you = visit(mina, room)
    you.press("TAP")
    you("#zoom-1").click()
    you.sees("Finish this move first")
    you.press("TAP RIVAL")
    you.spot(0, 0).click()
    expect(you("#targets")).to_be_visible()
    play(room, "2 tap 0")
    you.sees("Too late")
    expect(you("#targets")).to_be_hidden()
    assert logged(room)[3:] == [move("2 tap 0")]


def test_a_card_that_moves_after_it_was_picked_is_not_tapped(room, visit, otto):
    you = visit(otto, room)
    you.press("TAP RIVAL")
    you.press("Jo’s spot 1")
    you.moves(lambda: play(room, "0 draw, 0 blind_swap 1 2 0"))
    you.spot(1, 0).click()
    you.sees("the card in that spot has moved")
    assert logged(room)[-1].do == "blind_swap"


def test_play_vs_bots_keeps_ones_own_number_of_rounds_and_starts_again(visit, mina):
    you = visit(mina)
    you.page.goto("/play/")
    you("#boyo-rounds").select_option("5")
    for name, rounds in (("cambio", "5"), ("race", "20"), ("cambio", "3")):
        you(f"[name=preset][value={name}]").check()
        expect(you("#boyo-rounds")).to_have_value(rounds)
    you.page.get_by_label("Keep showing the cards I have seen").check()
    you.press("Deal the cards")
    you.wait_until_live()
    you.page.goto("/")
    you.press("Play again")
    you.wait_until_live()
    you.moves(you.spot(0, 0).click)
    you.moves(you("#act-main").click)
    expect(you("#spot-0-0.remembered, #act-tap_rival")).to_have_count(2)
