"""A press that begins as one move never ends as another."""

from random import Random

import pytest
from playwright.sync_api import expect

from games.boink.ui import presenter as boink_presenter
from games.catalog import GAMES
from tests.browser.gestures import AIMED, BoyoPlayer, Player
from tests.support.cast import logged, move, moves, play, stacked, table
from tests.support.sweeps import preset, seeds

CAMBIO = preset(GAMES["boyo"], "cambio")
READY = "0 ready, 1 ready, 2 ready"
GESTURES = 25


@pytest.fixture
def room(mina, otto, jo):
    deal = stacked("QC 8S AD 2C", "5D JC 4H 6S", "JS 3C 9D KH", then="JH 3H 5C 6C 2D")
    return table("boyo", mina, otto, jo, deal=deal, played=READY, **CAMBIO)


def move_on(player):
    """Go one step further round the table, lingering where a card press has a move of its own."""
    own = {each.do: each for each in player.table.legal_moves(0)}
    step = own.get("draw") or own.get("discard") or own.get("end_turn")
    if step is None:
        player.rivals_move()
    elif step.do == "end_turn" or player.random.random() < 0.3:
        player.meanwhile(step)


@pytest.mark.parametrize("seed", seeds(2, 40))
def test_generated_presses_in_boyo_play_what_was_meant_or_nothing(seed, visit, mina, otto, jo):
    random = Random(seed)
    pack = [f"{rank}{suit}" for rank in ("2", "7", "9", "10", "Q", "K") for suit in "SHDC"] * 2
    random.shuffle(pack)  # Few ranks, for many taps and powers.
    rules = CAMBIO | {"decks": 2, "taps": ("first", "all")[seed % 2]}
    room = table("boyo", mina, otto, jo, deal=stacked(then=" ".join(pack)), played=READY, **rules)
    player = BoyoPlayer(visit, mina, room, random)
    for _ in range(GESTURES):
        move_on(player)
        legal = {each.do for each in player.table.legal_moves(0)}
        is_holding = "discard" in legal
        verb = random.choice(
            [do for do in AIMED if is_holding or do in ("tap", "tap_rival", "take")]
        )
        is_calm = verb in legal and random.random() < 0.3
        if verb == "take" or verb.endswith("_own") or random.random() < 0.5:
            player.does("type", "Escape")  # Otherwise, the last move may still be in hand.
        player.gesture(verb, is_calm=is_calm)
        allowed = [[verb]] if is_calm else [[verb], []]
        assert player.sent() in allowed, "\n".join(player.story[-30:])


@pytest.mark.parametrize("seed", seeds(1, 10))
def test_generated_presses_for_a_boink_never_play_the_card_plainly(
    seed, visit, mina, otto, jo, monkeypatch
):
    monkeypatch.setattr(boink_presenter, "TRICK_SECONDS", 0)
    player = Player(visit, mina, table("boink", mina, otto, jo), random := Random(seed))
    while len(hand := player.table.view(0).hand) > 8:
        card = f"#card-{random.choice(hand)}"
        presses = random.choice([("boink", card, card), (card, "boink", card), (card, "boink")])
        player.does("type", "Escape")
        for each in presses:
            if each != "boink":
                player.presses(each)
            elif random.random() < 0.5:
                player.presses("#act-boink")
            else:
                player.does("type", "b")
            if random.random() < 0.5 and not player.page.evaluate("sent.length"):
                player.rivals_move()
        assert player.sent() in (["boink"], []), "\n".join(player.story[-12:])
        if legal := player.table.legal_moves(0):
            player.meanwhile(random.choice(legal))


@pytest.mark.parametrize("played", ["0 draw, 2 tap 0", "0 draw, 0 tap 0, 0 tap 0, 0 tap 0"])
def test_a_tap_that_cannot_be_played_does_not_swap_the_drawn_card(played, visit, room, mina):
    play(room, played)
    you = visit(mina, room)
    reason = you("#act-tap").get_attribute("title")
    you("#act-tap").click(force=True)
    you.spot(0, 1).dblclick()
    you.sees(reason, "#toast")
    expect(you("#cancel-aim")).to_be_hidden()
    you.moves(you.spot(0, 2).click)
    assert logged(room)[3:] == moves(f"{played}, 0 swap 2")


def test_tap_then_the_pile_then_a_card_is_a_tap(visit, room, mina):
    you = visit(mina, room)
    you.press("TAP")
    you("#discard").click()
    you.moves(you.spot(0, 1).click)
    assert logged(room)[3:] == moves("0 tap 1")


def test_a_move_that_is_called_off_gives_way_to_a_button_or_the_cross(visit, room, mina):
    you = visit(mina, room)
    you.press("TAP")
    you.moves(lambda: play(room, "2 tap 0"))
    you("#discard").click()
    you.sees("called off", "#toast")
    you.moves(you("#deck").click)
    you("#act-tap").click(force=True)
    you.press("Cancel this move")
    you.moves(you.spot(0, 1).click)
    assert logged(room)[4:] == moves("0 draw, 0 swap 1")


def test_closing_a_sheet_by_key_keeps_the_aim(visit, room, mina):
    play(room, "0 draw")
    you = visit(mina, room)
    you.moves(lambda: [you.page.keyboard.press(key) for key in ("t", "o", "Escape", "2")])
    assert logged(room)[-1] == move("0 tap 1")


def test_a_button_that_changes_under_the_finger_plays_nothing(visit, room, mina):
    play(room, "0 draw")
    you = visit(mina, room)
    you("#act-main").hover()
    you.page.mouse.down()
    you.moves(lambda: play(room, "0 discard"))
    you.page.mouse.up()
    you.sees("Nothing was played", "#toast")
    assert logged(room)[-1] == move("0 discard")


def test_a_card_pressed_again_while_its_tap_is_on_the_way_is_not_swapped(visit, room, mina):
    play(room, "0 draw")
    player = Player(visit, mina, room, Random(0))
    player.page.evaluate("""() => {
        for (const key of "t2") type(key);
        dawdle(5000);
        type("2");
    }""")
    assert player.sent() == ["tap"]


def test_a_called_off_move_is_out_of_the_way_by_the_next_turn(visit, room, mina):
    play(room, "0 draw, 0 discard, 0 end_turn, 1 draw, 1 discard, 1 end_turn, 2 draw")
    player = Player(visit, mina, room, Random(0))
    player.presses("#act-tap")
    player.meanwhile(move("2 discard"))
    player.meanwhile(move("2 end_turn"))
    player.does("dawdle", 5000)
    for control in ("#discard", "#spot-0-1"):
        player.presses(control)
    assert player.sent() == ["take"]


def test_a_tap_that_was_never_sent_is_not_tried_again_as_a_swap(visit, room, mina):
    play(room, "0 draw")
    player = Player(visit, mina, room, Random(0))
    player.page.evaluate("""() => {
        const closed = { configurable: true, get: () => WebSocket.CLOSING };
        Object.defineProperty(WebSocket.prototype, "readyState", closed);
        for (const key of "t2") type(key);
        delete WebSocket.prototype.readyState;
        dawdle(5000);
        type("2");
    }""")
    player.you.sees("Start that move again", "#toast")
    assert player.sent() == []


def test_a_double_press_on_a_rival_picks_none_of_their_cards(visit, mina, otto, jo):
    deal = stacked("QC 8S AD 2C", "5D JC 4H 6S", "JS 3C 9D KH", then="JH 9H")
    room = table("boyo", mina, otto, jo, deal=deal, played=f"{READY}, 0 draw")
    you = visit(mina, room, reduced_motion="reduce")
    you("#act-peek_rival").click()
    box = you.spot(2, 1).bounding_box()
    you.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    you.moves(you.spot(2, 3).click)
    assert logged(room)[-1] == move("0 peek_rival 2 3")
