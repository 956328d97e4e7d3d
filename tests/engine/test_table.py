"""Deadlines, pauses and timeouts, which all games share."""

import pytest

from games.engine.moves import IllegalMove, Move
from games.engine.shuffle import Shuffle
from tests.support.cast import move, stacked
from tests.support.positions import after, dealt

DEAL = stacked("2C 3C 4C 5C", "2D 3D 4D 5D", then="AS KS")
ROUND = "0 call, 1 draw, 1 discard, 1 end_turn"


def playing(timer=30):
    return after(dealt("boyo", 2, DEAL, timer), "0 ready, 1 ready", at=10)


def test_the_peek_gets_twice_the_timer_and_is_not_restarted():
    assert after(dealt("boyo", 2, DEAL, 30), "0 peek 0, 0 ready", at=20).deadline == 60


def test_one_deadline_covers_a_turn_and_each_power_adds_ten_seconds():
    table = after(playing(), "0 draw, 1 tap 0", at=15)
    assert table.deadline == 40
    assert after(table, "0 peek_own 0, 0 peek_rival 1 0, 0 discard").deadline == 60
    assert after(table, "0 discard, 0 end_turn", at=20).deadline == 50


def test_the_last_taps_get_three_seconds_even_without_a_timer():
    assert playing(timer=0).deadline is None
    assert after(playing(timer=0), ROUND, at=50).deadline == 53


@pytest.mark.parametrize(("timer", "deadline"), [(30, 70), (0, None)])
def test_scores_stay_up_until_everyone_continues_or_for_twenty_seconds(timer, deadline):
    table = after(playing(timer), f"{ROUND}, reveal, 0 continue", at=50)
    assert (table.deadline, table.waiting_for) == (deadline, (1,))


def test_the_first_seat_moves_on_each_round():
    table = after(playing(), f"{ROUND}, reveal").play(Move("deal"), 0, shuffle=Shuffle("next"))
    assert after(table, "0 ready, 1 ready").waiting_for == (1,)


def test_a_pause_keeps_the_time_left_and_stops_taps():
    paused = after(playing(), "pause", at=20)
    with pytest.raises(IllegalMove, match="paused"):
        after(paused, "1 tap 0")
    assert after(paused, "resume", at=1000).deadline == 1020


def test_a_turn_that_times_out_counts_once_and_a_move_of_your_own_clears_it():
    table = after(playing(), "0 draw, 0 discard, 0 end_turn", at=40, auto=True)
    assert table.timeouts == (0,)
    assert after(table, "0 tap 0").timeouts == ()


def test_a_click_from_an_earlier_round_is_refused():
    old = playing()
    table = after(old, f"{ROUND}, reveal").play(Move("deal"), 0, shuffle=Shuffle("next"))
    with pytest.raises(IllegalMove, match="Too late"):
        table.check_click(move("0 ready"), seen=old.number)


def test_a_click_from_the_future_is_refused():
    with pytest.raises(IllegalMove):
        playing().check_click(move("0 draw"), seen=999)
