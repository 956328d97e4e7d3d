"""A player is told of a press that a dying connection lost, and of no other."""

import pytest
from playwright.sync_api import expect

from tests.support.cast import logged, move, play, table
from tests.support.waiting import until

LOST = "your last move wasn’t played"

# `loses` is "press" or "answer". A lost press can still be delivered, as a stalled network may.
FAILING = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        window.socket = this;
        this.addEventListener("message", (event) => this.loses && event.stopImmediatePropagation());
    }
    send(data) { if (this.loses !== "press") super.send(data); }
}"""


@pytest.fixture
def room(mina, otto):
    return table("boyo", mina, otto, played="0 peek 0, 0 ready, 1 ready")


def failing(visit, user, room, loses):
    you = visit(user, room, prepare=lambda page: page.add_init_script(FAILING))
    you.page.evaluate("(loses) => void (socket.loses = loses)", loses)
    return you


def reconnect(you):
    you.page.evaluate("socket.close()")
    expect(you("#room.is-offline")).to_be_attached()
    you.wait_until_live()


def reload(you):
    you.page.reload()
    you.wait_until_live()


@pytest.mark.parametrize("comes_back", [reconnect, reload])
def test_a_press_that_never_arrived_is_reported(comes_back, visit, room, mina):
    you = failing(visit, mina, room, "press")
    you.press("DRAW")
    play(room, "1 tap 0")
    comes_back(you)
    you.sees(LOST, "#toast")
    you.moves(you("#deck").click)
    expect(you("#toast")).to_be_empty()


@pytest.mark.parametrize("comes_back", [reconnect, reload])
@pytest.mark.parametrize("since", ["", "0 discard, 0 end_turn, 1 draw"])
def test_a_press_whose_answer_was_lost_is_not_reported(since, comes_back, visit, room, mina):
    you = failing(visit, mina, room, "answer")
    you.press("DRAW")
    until(lambda: logged(room)[-1] == move("0 draw"))
    play(room, since)
    comes_back(you)
    you.sees("drew a card", "#ticker")
    expect(you("#toast")).to_be_empty()


def test_a_report_is_taken_back_if_the_press_arrives_late(visit, room, mina):
    you = failing(visit, mina, room, "press")
    you.press("DRAW")
    reconnect(you)
    you.sees(LOST, "#toast")
    play(room, "0 draw")
    you.sees("got through after all", "#toast")


def test_a_refused_press_is_not_reported_again(visit, mina, otto):
    room = table("boyo", mina, otto, played="0 peek 0")
    you = failing(visit, mina, room, None)
    you.spot(0, 0).click()
    you.sees("already peeked", "#toast")
    reload(you)
    expect(you("#toast")).to_be_empty()
