"""The move path, over real sockets."""

import json
from random import Random

import pytest
from django.db import OperationalError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from config.runtime.server import throttle
from games.bench.screen import Screen
from games.catalog import GAMES
from games.matches.services import log
from games.rooms.services import membership
from tests.support.cast import logged, move, moves, stacked, table
from tests.support.waiting import until

DEAL = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="8H KS")


@pytest.fixture
def room(site, mina, otto):
    return table("boyo", mina, otto, deal=DEAL, played="0 ready, 1 ready")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_taps_on_the_same_discard_both_count(order, room, open_tab, mina, otto):
    tabs = [open_tab(user, room) for user in (mina, otto)]
    for seat in order:
        tabs[seat].socket.send(
            json.dumps({"match": room.match_id, "seen": 3, "move": {"do": "tap", "spot": 0}})
        )
    assert "refused" not in "".join(tab.read() for tab in tabs)
    state = log.load(room.match).match.state
    assert (state.hands[0][0], state.hands[1][0], len(state.discards)) == (None, None, 3)


def test_a_late_tap_costs_nothing(room, open_tab, mina, otto):
    late = open_tab(otto, room)
    open_tab(mina, room).click("take", spot=1)
    assert "Too late" in late.click("tap", seen=3, spot=0)
    assert logged(room)[2:] == moves("0 take 1")


def test_eight_seats_get_ready_at_once(open_tab, django_user_model):
    users = [django_user_model.objects.create_user(f"P{n}") for n in range(8)]
    room = table("boyo", *users)
    tabs = [open_tab(user, room) for user in users]
    for tab in tabs:
        tab.socket.send(json.dumps({"match": room.match_id, "seen": 1, "move": {"do": "ready"}}))
    assert "refused" not in "".join(tab.read() for tab in tabs)
    assert sorted(each.seat for each in logged(room)) == list(range(8))


def test_a_blind_swap_at_a_card_that_was_tapped_away_keeps_the_power(room, open_tab, mina, otto):
    swapper = open_tab(mina, room)
    swapper.click("draw")
    open_tab(otto, room).click("tap", spot=0)
    assert "Too late" in swapper.click("blind_swap", seen=4, spot=1, rival=1, rival_spot=0)
    assert swapper.click("blind_swap", spot=1, rival=1, rival_spot=1) is None


def test_nobody_moves_for_another_seat_or_for_the_table(room, open_tab, otto, jo):
    membership.enter(room, jo, sit=False)
    rival = open_tab(otto, room)
    assert rival.click("draw", seat=0) == "It’s not your turn."
    for act in ("reveal", "deal", "pause", "close", "stand_in", "wake"):
        assert "not a move" in rival.click(act)
    assert "watching" in open_tab(jo, room).click("draw", seat=0)
    assert len(logged(room)) == 2


def test_a_click_for_another_match_is_refused(room, open_tab, mina):
    click = {"match": room.match_id + 1, "seen": 3, "move": {"do": "draw"}}
    assert "that match is over" in open_tab(mina, room).send(json.dumps(click))


def test_two_tabs_on_one_seat_both_work(room, open_tab, mina):
    phone, laptop = open_tab(mina, room), open_tab(mina, room)
    assert phone.click("draw") is None
    laptop.wait_for("king of spades")
    assert laptop.click("discard") is None
    phone.wait_for("END TURN")


def test_a_move_stored_elsewhere_is_caught_up_with_even_if_no_news_comes(room, open_tab, mina):
    tab = open_tab(mina, room)
    log.store(room.match_id, log.load(room.match).play(move("0 draw"), 0))
    assert tab.click("discard", seen=4) is None
    log.store(room.match_id, log.load(room.match).play(move("0 end_turn"), 0))
    tab.wait_for("Otto’s turn")


def test_a_move_that_is_not_stored_is_not_shown(room, open_tab, mina, otto, monkeypatch):
    mover, other = open_tab(mina, room), open_tab(otto, room)

    def refuse(*args):
        raise OperationalError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(log, "store_together", refuse)
        assert "couldn’t be saved" in mover.click("draw")
    assert (mover.seen, other.seen) == (3, 3)
    assert "You drew" not in "".join(mover.frames)
    assert mover.click("draw") is None
    assert logged(room)[2:] == moves("0 draw")


def test_a_write_whose_answer_was_lost_is_not_made_twice(room, open_tab, otto, monkeypatch):
    tab, store = open_tab(otto, room), log.store_together

    def store_then_fail(*args):
        monkeypatch.setattr(log, "store_together", store)
        store(*args)
        raise OperationalError("connection lost")

    monkeypatch.setattr(log, "store_together", store_then_fail)
    tab.click("tap", spot=1)
    assert (logged(room)[2:], tab.seen) == (moves("1 tap 1"), 4)


@pytest.mark.parametrize("game", GAMES)
def test_the_fragments_add_up_to_the_whole_board(
    game, open_tab, clock, mina, otto, jo, monkeypatch
):
    monkeypatch.setattr(throttle, "BURST", 10_000)
    room, random = table(game, mina, otto, jo, rounds=1), Random(1)
    tabs = {user: (open_tab(user, room), Screen()) for user in (mina, otto, jo)}
    _, screen = tabs[mina]
    while not screen.is_over:
        for other, picture in tabs.values():
            other.read()
            while other.frames:
                picture.apply(other.frames.pop(0))
            if click := picture.click(random, call_rate=0.1):
                assert "refused" not in other.send(json.dumps(click))
        clock.skip()
        if not random.randrange(10):
            assert_as_if_fresh(tabs[mina], open_tab, mina, room)
    assert_as_if_fresh(tabs[mina], open_tab, mina, room)


def assert_as_if_fresh(watching, open_tab, user, room):
    (tab, screen), fresh = watching, Screen()
    newcomer = open_tab(user, room)

    def are_level():
        for each, picture in ((tab, screen), (newcomer, fresh)):
            each.read()
            while each.frames:
                picture.apply(each.frames.pop(0))
        return screen.seen == fresh.seen

    until(are_level)
    newcomer.close()
    assert screen.elements == fresh.elements


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)
VERBS = st.sampled_from([*GAMES["boyo"].verbs, "play", "continue", "back", "close", "deal"])
AIMS = st.dictionaries(
    st.sampled_from(["seat", "spot", "rival", "rival_spot", "card"]), st.integers(-1, 5) | JSON
)


@pytest.mark.slow
def test_the_table_survives_any_message(room, open_tab, mina, otto, monkeypatch):
    monkeypatch.setattr(throttle, "BURST", 10_000)
    noisy, quiet = open_tab(otto, room), open_tab(mina, room)
    clicks = st.fixed_dictionaries(
        {
            "match": st.just(room.match_id) | JSON,
            "seen": st.integers(0, 6) | JSON,
            "move": st.builds(lambda do, aims: {"do": do, **aims}, VERBS | JSON, AIMS) | JSON,
        }
    )

    @settings(
        max_examples=400,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.text(max_size=900)
        | st.binary(max_size=50)
        | (JSON | clicks).map(json.dumps)
        | st.just("[" * 1000)
    )
    def send(message):
        noisy.send(message)
        assert noisy.close_code is None

    send()
    assert {each.do for each in logged(room)[2:]} <= {"tap"}  # All that is legal out of turn.
    assert quiet.click("draw") is None
