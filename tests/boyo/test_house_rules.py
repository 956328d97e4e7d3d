"""What the recorded cases of house rules don't reach."""

import pytest

from games.boyo import table_rules
from games.boyo.memory import Memory
from games.boyo.rule_set import RuleSet
from games.engine.cards import DECK, parse_card
from games.engine.moves import IllegalMove
from games.engine.shuffle import Shuffle
from tests.support.cast import move, stacked
from tests.support.positions import after, dealt

LAST_TURN = "0 call, 1 draw, 1 discard, 1 end_turn"


def playing(then="8H KS", **options):
    deal = stacked("8S 3C 4C 5C", "8D 3D 4D 8C", then=then)
    return after(dealt("boyo", 2, deal, **options), "0 ready, 1 ready")


def test_cambio_gives_powers_from_the_seven_up():
    rules = RuleSet(powers="cambio")
    given = {card.rank: " ".join(rules.powers_of(card)) for card in DECK if not card.is_red}
    assert {rank: powers for rank, powers in given.items() if powers} == {
        **dict.fromkeys(("7", "8"), "peek_own"),
        **dict.fromkeys(("9", "10"), "peek_rival"),
        **dict.fromkeys(("J", "Q"), "blind_swap"),
        "K": "peek_rival blind_swap",
    }
    assert rules.powers_of(parse_card("KH")) == ()


@pytest.mark.parametrize(
    ("hands", "scores"),
    [([5, 5], (0, 5)), ([-2, 5], (-2, 5)), ([6, 5], (16, 5)), ([-1, -2], (9, -2))],
)
def test_the_stakes_of_a_call(hands, scores):
    assert RuleSet(call_stakes=True).scores(hands, caller=0) == scores


@pytest.mark.parametrize(
    ("options", "played", "reason"),
    [
        ({}, "0 tap_rival 1 1 0", "only your own"),
        ({"taps": "off"}, "0 tap 0", "without taps"),
        ({"taps": "off", "tap_rivals": True}, "0 tap_rival 1 1 0", "without taps"),
        ({"tap_rivals": True}, "0 tap_rival 1 0 0", "other players"),
        ({"tap_rivals": True}, "0 tap 0, 0 tap_rival 0 1 0", "no card in that spot"),
        ({"tap_rivals": True, "taps": "first"}, "0 tap_rival 1 1 0, 1 tap 3", "Too late"),
        ({"tap_rivals": True, "taps": "first"}, "0 tap 0, 0 tap_rival 1 1 0", "Too late"),
        ({"lock_caller": True}, "0 call, 0 tap 0", "You called"),
        ({"lock_caller": True}, "0 call, 1 draw, 1 peek_rival 0 0", "locked"),
        ({"lock_caller": True, "tap_rivals": True}, "0 call, 1 tap_rival 1 0 0", "locked"),
        ({"lock_caller": True, "tap_rivals": True}, "0 call, 0 tap_rival 1 1 0", "You called"),
        ({"keep_power_card": False}, "0 draw, 0 peek_rival 1 0, 0 swap 0", "must be discarded"),
        ({"tap_rivals": True}, "0 tap 1, 0 tap_rival 1 1 1, 0 tap 1, 0 tap_rival 1 1 0", "Three"),
    ],
)
def test_a_move_that_a_house_rule_forbids_says_why(options, played, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(playing(**options), played)


def test_a_power_card_can_be_kept_if_its_power_goes_unused():
    table = after(playing(keep_power_card=False), "0 draw, 0 swap 1")
    assert str(table.match.state.hands[0][1]) == "KS"


@pytest.mark.parametrize("turn", ["0 take 1", "0 draw, 0 swap 1", "0 draw, 0 discard"])
def test_a_turns_discard_opens_a_new_race(turn):
    table = after(playing(taps="first"), "1 tap 0")
    assert not table.view(1).may("tap")
    assert after(table, turn).view(1).may("tap")


def test_no_round_follows_one_that_reaches_the_limit():
    deal = stacked("QS QH KS KC", "AS 2S 3S 4S")
    table = dealt("boyo", 2, deal, values="high", limit=50)
    match = after(table, f"0 ready, 1 ready, {LAST_TURN}, reveal").match
    assert (match.totals, match.winners) == ((50, 10), (1,))
    with pytest.raises(IllegalMove, match="already over"):
        match.deal(Shuffle("another"))


def test_without_taps_the_reveal_is_due_at_once():
    assert after(playing(taps="off"), LAST_TURN, at=7).deadline == 7
    assert after(playing(), LAST_TURN, at=7).deadline == 7 + table_rules.LAST_TAPS_SECONDS


@pytest.mark.parametrize(
    ("taps", "meanwhile", "click"),
    [
        ("first", "0 tap 0", "1 tap 0"),
        ("first", "0 tap 0", "1 tap 1"),
        ("first", "1 tap 0, 0 take 0", "1 tap 1"),
        ("all", "1 tap 0", "0 tap_rival 1 1 0"),
        ("all", "0 tap_rival 1 1 0", "1 tap 0"),
        ("all", "0 draw, 0 discard", "0 tap_rival 1 1 0"),
        ("all", "0 tap 0", "0 tap_rival 0 1 0"),
    ],
)
def test_a_tap_that_lost_a_race_is_too_late(taps, meanwhile, click):
    seen = playing(taps=taps, tap_rivals=True)
    with pytest.raises(IllegalMove, match="Too late"):
        after(seen, meanwhile).check_click(move(click), seen.number)


def test_neither_a_wrong_tap_nor_a_new_turn_spoils_a_tap_on_a_rival():
    seen = playing(taps="first", tap_rivals=True)
    now = after(seen, "1 tap 1, 0 call")
    now.check_click(move("1 tap_rival 2 0 0"), seen.number)
    assert str(after(now, "1 tap_rival 2 0 0").match.state.hands[0][0]) == "4D"


@pytest.mark.parametrize(
    ("tap", "faces"), [("0 tap_rival 1 1 0", {(1, 0): "3C"}), ("0 tap_rival 1 1 1", {(0, 1): "3C"})]
)
def test_memory_follows_a_card_that_is_given_away(tap, faces):
    table = after(playing(tap_rivals=True), f"0 draw, 0 peek_own 1, {tap}")
    memory = Memory()
    for moment in reversed(list(table.moments(0))):
        memory.witness(moment.event)
    assert memory.known == {place: parse_card(face) for place, face in faces.items()}
