"""Rulings that the recorded cases don't reach."""

import pytest
from msgspec.structs import replace

from games.boyo import rules, table_rules
from games.boyo.memory import Memory
from games.engine.cards import parse_card
from games.engine.moves import IllegalMove
from games.engine.table import RepeatedMove
from tests.support.cast import move, stacked
from tests.support.positions import after, dealt


def playing(then="8H KS"):
    deal = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then=then)
    return after(dealt("boyo", 2, deal), "0 ready, 1 ready")


def state_after(state, *texts):
    for text in texts:
        state = rules.apply(state, move(text)).state
    return state


def test_with_no_card_available_a_wrong_tap_is_free_and_the_turn_may_simply_end():
    empty = replace(playing().match.state, deck=())
    assert state_after(empty, "0 tap 1").hands == empty.hands
    with pytest.raises(IllegalMove, match="no card left to draw"):
        state_after(empty, "0 draw")
    assert state_after(empty, "0 end_turn").turn == 1
    assert table_rules.timeout_move(empty) == move("0 end_turn")


def test_a_penalty_can_cause_a_reshuffle():
    state = state_after(replace(playing().match.state, deck=()), "0 tap 0", "0 tap 1")
    assert (str(state.hands[0][0]), state.reshuffles) == ("8H", 1)


@pytest.mark.parametrize(
    ("played", "reason"),
    [
        ("0 end_turn", "First draw"),
        ("1 draw", "not your turn"),
        ("0 peek 0", "already said"),
        ("0 tap 0, 0 take 0", "no card in that spot"),
        ("0 draw, 0 peek_rival 0 1", "other players"),
        ("0 draw, 0 blind_swap 0 5 0", "other players"),
        ("0 draw, 0 discard, 0 peek_own 1", "Only a card drawn"),
        ("0 call, 1 draw, 1 discard, 1 end_turn, 0 draw", "only a TAP"),
        ("reveal", "after the final turns"),
    ],
)
def test_an_illegal_move_says_why(played, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(playing(), played)


def test_three_wrong_taps_wait_for_the_next_turns_discard():
    table = after(playing(), "1 tap 1, 1 tap 1, 1 tap 1, 0 tap 0")
    with pytest.raises(IllegalMove, match="Three wrong taps"):
        after(table, "1 tap 1")
    assert len(after(table, "0 draw, 0 discard, 1 tap 1").view(1).spots[1]) == 8


def test_the_table_calls_after_thirty_laps():
    state = playing().match.state
    assert table_rules.forced_move(replace(state, turns=59)) is None
    assert table_rules.forced_move(replace(state, turns=60)) == move("0 call")


@pytest.mark.parametrize(
    ("meanwhile", "click", "reason"),
    [
        ("0 draw, 0 discard", "1 tap 0", "discard has changed"),
        ("0 take 1", "1 tap 0", "discard has changed"),
        ("0 draw, 0 blind_swap 1 1 0", "1 tap 0", "has moved"),
        ("1 tap 0", "0 take 1", "discard has changed"),
        ("0 call", "0 draw", "turn is over"),
    ],
)
def test_a_click_is_too_late_when_its_aim_has_changed(meanwhile, click, reason):
    seen = playing()
    with pytest.raises(IllegalMove, match=f"Too late.*{reason}"):
        after(seen, meanwhile).check_click(move(click), seen.number)


@pytest.mark.parametrize(
    ("meanwhile", "click"),
    [("0 tap 0", "1 tap 0"), ("1 tap 1", "0 draw"), ("0 call", "1 tap 0"), ("0 draw", "1 tap 1")],
)
def test_unrelated_moves_do_not_spoil_a_click(meanwhile, click):
    seen = playing()
    now = after(seen, meanwhile)
    now.check_click(move(click), seen.number)
    assert after(now, click).entry.move == move(click)


def test_a_repeated_wrong_tap_is_dropped_but_a_deliberate_one_is_not():
    seen = playing()
    now = after(seen, "1 tap 1")
    with pytest.raises(RepeatedMove):
        now.check_click(move("1 tap 1"), seen.number)
    now.check_click(move("1 tap 1"), now.number)


def test_memory_follows_cards_through_swaps():
    table = after(playing(), "0 draw, 0 peek_own 1, 0 blind_swap 1 1 2, 0 swap 3, 0 end_turn")
    table = after(table, "1 take 0")
    memory = Memory()
    for moment in reversed(list(table.moments(0))):
        memory.witness(moment.event)
    faces = {(1, 2): "3C", (0, 3): "KS", (1, 0): "5C"}
    assert memory.known == {place: parse_card(face) for place, face in faces.items()}
