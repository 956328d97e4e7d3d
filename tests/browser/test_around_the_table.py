"""Where people and cards are on the table, and how its moments are shown."""

from math import atan2, tau

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, SIDEWAYS
from tests.support.cast import play, stacked, table


def centre(person, selector):
    box = person(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("size", [DESKTOP, SIDEWAYS], ids=["desktop", "sideways"])
def test_rivals_sit_clockwise_in_turn_order(size, visit, mina, otto, jo):
    you = visit(jo, table("boyo", mina, otto, jo, bots=5), size)
    x, y = centre(you, "#middle")
    seats = [centre(you, f'[data-seat="{seat}"]') for seat in (3, 4, 5, 6, 7, 0, 1)]
    from_below = [atan2(x - across, down - y) % tau for across, down in seats]
    assert from_below == sorted(from_below)


def test_a_boink_and_a_boink_on_it_are_each_shouted(visit, mina, otto, jo):
    deal = stacked("5S 2C 3C", "5H 2S 4C", "5D 3S 6C")
    you = visit(mina, room := table("boink", mina, otto, jo, deal=deal, played="0 play 5S"))
    for move, shout in (("1 boink 5H", "Boink!"), ("2 boink 5D", "Boink on Boink!")):
        play(room, move)
        expect(you(".shout")).to_have_text(shout)
    expect(you("#seat-2 .played .stamp")).to_be_visible()


def test_what_happened_is_grouped_by_turn_with_a_tap_inside_it(visit, mina, otto, jo):
    deal = stacked("2C 3C 4C 5C", "2D 3D 4D 5D", "2H 3H 4H 5H", then="KS 2S 6S")
    played = "0 ready, 1 ready, 2 ready, 0 draw, 0 discard, 1 tap 0, 0 end_turn, 1 draw, 1 swap 1"
    you = visit(jo, table("boyo", mina, otto, jo, deal=deal, played=played), DESKTOP)
    expect(you("#lines .turn")).to_have_count(2)
    expect(you("#lines .turn.c0 p.c1 .mark.tapped")).to_be_visible()
    expect(you("#lines .turn.c1 p")).to_have_count(2)


def test_hands_are_counted_on_the_table_before_the_result_covers_them(visit, mina, otto):
    deal = stacked("2C 3C 4C 5C", "6D 7D 8D 9D", then="KS AS AH")
    played = "0 ready, 1 ready, 0 draw, 0 discard, 0 call, 1 draw, 1 discard, 1 end_turn"
    room = table("boyo", mina, otto, deal=deal, played=played, rounds=2)
    you = visit(mina, room, prepare=lambda page: page.clock.install())
    you.page.clock.pause_at(you.page.evaluate("Date.now() / 1000 + 1"))
    animations = you.page.context.new_cdp_session(you.page)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    you.moves(lambda: play(room, "reveal"))
    counted = []
    for _ in range(14):
        counted.append(you("#plate-1 .count").inner_text())
        you.page.clock.run_for(200)
    assert list(dict.fromkeys(counted)) == ["0", "6", "13", "21", "30"]
    expect(you("#result")).to_be_hidden()
    animations.send("Animation.setPlaybackRate", {"playbackRate": 1})
    you.page.keyboard.press("Shift")
    you.sees("Continue", "#result")


def test_late_touches_during_the_count_press_nothing_on_the_result(visit, mina, otto):
    played = "0 ready, 1 ready, 0 draw, 0 discard, 0 call, 1 draw, 1 discard, 1 end_turn"
    room = table("boyo", mina, otto, played=played, rounds=1)
    you, asked = visit(mina, room, has_touch=True, is_mobile=True), []
    you.page.on("request", lambda request: request.method == "POST" and asked.append(request.url))
    animations = you.page.context.new_cdp_session(you.page)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0.01})
    you.moves(lambda: play(room, "reveal"))
    expect(you("#tally")).to_be_attached()
    hidden_button = you("#rematch").evaluate("button => button.getBoundingClientRect().toJSON()")
    for _ in range(2):
        you.page.touchscreen.tap(hidden_button["x"] + 20, hidden_button["y"] + 20)
        expect(you("#rematch")).to_be_visible()
        you.page.evaluate("new Promise(requestAnimationFrame)")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 1})
    with you.page.expect_request("**/game/"):
        you.press("Lobby")
    assert len(asked) == 1


def test_with_large_text_your_turn_brings_your_cards_into_view(visit, mina, otto, jo):
    def enlarge(page):
        devtools = page.context.new_cdp_session(page)
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})

    you = visit(
        otto,
        room := table("boink", mina, otto, jo, deal=stacked("5S", "6S", "7S")),
        prepare=enlarge,
    )
    expect(you("#act-play")).not_to_be_in_viewport()
    play(room, "0 play 5S")
    for part in ("#prompt", "#hand", "#act-play"):
        expect(you(part)).to_be_in_viewport(ratio=0.99)


def test_changing_language_at_the_table_keeps_the_seat_and_the_turn(visit, mina, otto):
    you = visit(mina, table("boyo", mina, otto, played="0 ready, 1 ready"))
    you.press("Menu")
    you.press("Language English")
    you.press("Deutsch")
    you.sees("Du bist dran", "#prompt")
    you.wait_until_live()
    you.moves(you("#act-main").click)
    you.sees("Du ziehst eine Karte", "#ticker")


def test_the_end_of_a_round_is_spoken_with_your_score(visit, mina, otto):
    deal = stacked("2C 3C 4C 5C", "6D 7D 8D 9D", then="KS AS")
    played = "0 ready, 1 ready, 0 call, 1 draw, 1 discard, 1 end_turn"
    you = visit(otto, room := table("boyo", mina, otto, deal=deal, played=played, rounds=2))
    play(room, "reveal")
    you.hears("Round 1 of 2. The round is over. Your score: 30")
