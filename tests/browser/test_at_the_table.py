"""Faults that players run into at the table."""

import pytest
from playwright.sync_api import expect

from games.matches.services import log
from tests.support.cast import logged, moves, play, stacked, table

READY = "0 ready, 1 ready"
DEAL = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="8H KS 2H")
TRICKS = stacked("5S 9D", "KS 9C", "3S 2C")


@pytest.fixture
def room(site, mina, otto):
    return table("boyo", mina, otto, deal=DEAL, played=READY)


def lagging(page):
    page.add_init_script("""{
        const send = WebSocket.prototype.send;
        window.sent = 0;
        WebSocket.prototype.send = function (data) {
            setTimeout(() => { send.call(this, data); if (data[0] === "{") window.sent++; }, 500);
        };
    }""")


def press_twice(person, selector):
    """Two presses that both reach the page, as from a keyboard or a shaky finger."""
    person(selector).evaluate("element => { element.click(); element.click(); }")


def test_double_presses_under_lag_cost_one_card_and_one_penalty(visit, room, mina):
    you = visit(mina, room, prepare=lagging)
    press_twice(you, "#act-main")
    expect(you("#act-main.is-pending")).to_be_attached()
    you.sees("You drew")
    you.press("TAP")
    you.spot(0, 1).dblclick()
    expect(you(".own .spot")).to_have_count(5)
    you.moves(you("#act-main").click)
    assert logged(room)[2:] == moves("0 draw, 0 tap 1, 0 discard")
    expect(you("#toast")).to_be_empty()


def test_a_double_boink_under_lag_costs_one_token(visit, mina, otto, jo):
    played = "0 play 5S, 1 play KS, 2 play 3S, 1 play 9C, 2 play 2C"
    room = table("boink", mina, otto, jo, deal=TRICKS, played=played)
    you = visit(mina, room, prepare=lagging)
    you("#card-9D").click(position={"x": 10, "y": 10})
    you("#card-9D").click(position={"x": 10, "y": 30})  # Pressing a card never spends a token.
    you.sees("follow suit or Boink", "#toast")
    press_twice(you, "#act-boink")
    expect(you("#tokens-0 .token")).to_have_count(2)
    assert logged(room)[5:] == moves("0 boink 9D")


def test_a_slow_double_click_on_discard_does_not_end_the_turn(visit, room, mina):
    play(room, "0 draw")
    you = visit(mina, room, prepare=lambda page: page.clock.install())
    you.page.clock.pause_at(you.page.evaluate("Date.now() / 1000 + 1"))
    you("#act-main").click()
    you.sees("END TURN", "#actions")
    you.page.mouse.down()
    you.page.mouse.up()
    you.page.keyboard.press("t")
    you.moves(lambda: you.page.keyboard.press("2"))
    assert logged(room)[3:] == moves("0 discard, 0 tap 1")


def test_all_three_powers_by_touch(visit, room, mina, clock):
    you = visit(mina, room)
    you("#deck").click()
    you.press("Peek at a rival")
    assert you.spot(1, 2).bounding_box()["width"] >= 44
    you.spot(1, 2).click()
    expect(you.face("#peeks")).to_have_accessible_name("4 of diamonds")
    you.press("Blind swap")
    you.spot(0, 1).click()
    you.spot(1, 2).click()
    you.press("Peek at mine")
    you.spot(0, 1).click()
    expect(you.face("#peeks")).to_have_count(2)
    clock.advance(4)
    expect(you.face("#peeks")).to_have_count(0)
    expect(you.face(".seat")).to_have_count(0)
    assert logged(room)[3:] == moves("0 peek_rival 1 2, 0 blind_swap 1 1 2, 0 peek_own 1")


def test_a_tap_whose_discard_is_covered_is_called_off(visit, room, otto):
    you = visit(otto, room)
    you.press("TAP")
    play(room, "0 take 1")
    you.sees("Too late", "#toast")
    you.spot(1, 0).click()
    expect(you(".is-armed")).to_have_count(0)
    assert logged(room)[2:] == moves("0 take 1")


def test_a_blind_swap_beaten_by_a_tap_keeps_the_power_and_clears_the_selection(visit, room, mina):
    play(room, "0 draw")
    you = visit(mina, room, prepare=lagging)
    you.press("Blind swap")
    you.spot(0, 1).click()
    you.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) {
            if (data[0] !== "{") send.call(this, data);
            else window.release = () => send.call(this, data);
        };
    }""")
    you.spot(1, 0).click()
    you.moves(lambda: play(room, "1 tap 0"))
    you.page.evaluate("release()")
    you.sees("Too late", "#toast")
    expect(you(".is-chosen, .is-zoomed, .is-armed, .is-pending")).to_have_count(0)
    assert you.can("#act-blind_swap")


def test_with_no_cards_impossible_powers_say_why(visit, mina, otto):
    deal = stacked("8S 8C 8D 2C", "2D 3D 4D 5D", then="8H 2H 3H KS")
    played = f"{READY}, 0 tap 0, 0 tap 1, 0 tap 2, 0 draw, 0 discard, 0 tap 3, 0 end_turn"
    you = visit(
        mina,
        table(
            "boyo", mina, otto, deal=deal, played=f"{played}, 1 draw, 1 discard, 1 end_turn, 0 draw"
        ),
    )
    assert [you.can(f"#act-{do}") for do in ("peek_own", "peek_rival", "blind_swap")] == [
        False,
        True,
        False,
    ]
    you("#act-blind_swap").click(force=True)
    you.sees("You have no cards left.", "#toast")


def test_boyo_is_called_only_after_a_second_thought(visit, room, mina):
    you = visit(mina, room)
    you("#act-call").dblclick()
    you.press("Not now")
    you.moves(you("#act-main").click)
    assert logged(room)[2:] == moves("0 draw")


def test_a_finished_trick_stays_even_if_the_winner_leads_at_once(visit, mina, otto, jo):
    room = table("boink", mina, otto, jo, deal=TRICKS, played="0 play 5S, 1 play KS")
    you = visit(mina, room, prepare=lambda page: page.clock.install())
    you.page.clock.pause_at(you.page.evaluate("Date.now() / 1000 + 1"))
    you.moves(lambda: play(room, "2 play 3S"))
    play(room, "1 play 9C")
    you.page.clock.run_for(1500)
    expect(you(".played")).to_have_count(3)
    expect(you("#seat-1 .is-won .card")).to_have_accessible_name("king of spades")
    you.page.clock.resume()
    expect(you(".played")).to_have_count(1)
    you.press("Last trick")
    expect(you("#last-trick .is-won .card")).to_have_accessible_name("king of spades")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_swap_can_be_followed_with_or_without_motion(motion, visit, room, otto):
    you = visit(otto, room, reduced_motion=motion)
    you.page.evaluate("""() => {
        window.flights = 0;
        const count = (change) => (flights += change.addedNodes.length);
        new MutationObserver((changes) => changes.forEach(count))
            .observe(document.body, { childList: true });
    }""")
    you.moves(lambda: play(room, "0 draw"))
    you.moves(lambda: play(room, "0 blind_swap 3 1 1"))
    assert you.page.evaluate("flights") == (3 if motion == "no-preference" else 0)
    you.sees("Mina swapped their spot 4 with your spot 2", "#ticker")
    expect(you(".spot.traded.c0")).to_have_count(2)


def test_what_happened_names_no_face(visit, room, otto):
    you = visit(otto, room)
    you.moves(lambda: play(room, "0 take 1"))
    you("#ticker").click()
    expect(you("#lines p")).to_have_text(["Mina took the discard into their spot 2"])


def test_focus_stays_and_each_move_is_spoken_once_without_hidden_faces(visit, room, otto):
    you = visit(otto, room)
    you.page.evaluate("""() => {
        window.spoken = [];
        new MutationObserver((changes) => changes.forEach(
            (change) => change.addedNodes.forEach((line) => spoken.push(line.textContent))
        )).observe(announcer, { childList: true });
    }""")
    you.spot(1, 2).focus()
    play(room, "0 draw, 0 peek_rival 1 2, 0 swap 0, 0 end_turn")
    expect(you.page).to_have_title(f"● Your turn · Room {room.code} · BOYO & Boink")
    expect(you.spot(1, 2)).to_be_focused()
    assert you.page.evaluate("spoken") == [
        "Mina drew a card",
        "Mina peeked at your spot 3",
        "Mina kept the drawn card in their spot 1 and threw the 8 of spades",
        "Mina ended the turn",
        "Your turn: DRAW or take the discard",
    ]


def test_the_mute_is_remembered(visit, room, mina):
    def count_buzzes(page):
        page.add_init_script("window.buzzes = 0; navigator.vibrate = () => buzzes++")

    you = visit(mina, room, prepare=count_buzzes)
    for key in "t1":
        you.page.keyboard.press(key)
    expect(you.spot(0, 0)).to_be_empty()
    assert you.page.evaluate("buzzes") == 1
    you.page.keyboard.press("m")
    you.enter(room)
    expect(you("#mute")).to_have_attribute("aria-pressed", "true")
    you.page.keyboard.press("t")
    you.moves(lambda: you.page.keyboard.press("2"))
    assert you.page.evaluate("buzzes") == 0
    assert len(log.load(room.match).view(0).places(0)) == 4


def test_inviting_falls_back_quietly_without_https(visit, room, mina):
    def plain_http(page):
        page.add_init_script(
            "for (const key of ['share', 'clipboard', 'wakeLock']) delete Navigator.prototype[key]"
        )

    you = visit(mina, room, prepare=plain_http)
    you.press("Menu")
    you.press("Share the link")
    you.sees("Link copied", "#toast")


def test_an_aim_and_a_card_in_flight_survive_a_rivals_move(visit, mina, otto):
    deal = stacked("QC 8S AD 2C", "5D JC 4H 6S", then="JH 7D")
    room = table("boyo", mina, otto, deal=deal, played="0 ready, 1 ready")
    you = visit(mina, room)
    you.page.context.new_cdp_session(you.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )
    you.moves(lambda: play(room, "0 draw"))
    you.page.keyboard.press("p")
    flying = you("#drawn .card").element_handle()
    you.moves(lambda: play(room, "1 tap 0"))
    assert flying.evaluate("card => card.isConnected && card.getAnimations().length") == 1
    you.sees("Pick one of your cards to peek at", "#asking")
    expect(you.spot(0, 0)).to_be_focused()
