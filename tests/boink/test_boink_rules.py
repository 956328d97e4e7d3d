"""Rulings that the recorded cases don't reach."""

import pytest
from msgspec.structs import replace

from games.boink import rules, table_rules
from games.engine.cards import parse_cards
from games.engine.moves import IllegalMove
from games.engine.shuffle import Shuffle
from tests.support.cast import move, moves
from tests.support.positions import dealt


def position(*hands, played="", **changes):
    state = dealt("boink", len(hands), Shuffle("any")).match.state
    state = replace(state, hands=tuple(map(parse_cards, hands)), **changes)
    for each in moves(played):
        state = rules.apply(state, each).state
    return state


@pytest.mark.parametrize(("deal", "sizes"), [("all", [17, 18, 17]), ("even", [17, 17, 17])])
def test_the_first_seat_gets_the_odd_card_unless_hands_are_equal(deal, sizes):
    state = dealt("boink", 3, Shuffle("any"), first=1, deal=deal).match.state
    assert [len(hand) for hand in state.hands] == sizes


def test_a_winner_with_no_cards_passes_the_lead():
    state = position("2S 3H", "AS", "3S 4H", played="0 play 2S, 1 play AS, 2 play 3S")
    assert (state.tricks, state.turn) == ((0, 1, 0), 2)


def test_a_new_high_card_overtakes_a_boink_of_any_rank_and_only_it_collects():
    played = "0 play 5S, 1 boink 5H, 2 boink KD, 3 play 6S, 4 play 7S"
    state = position("5S", "5H", "KD", "6S", "7S", played=played)
    assert (state.tokens, state.tricks) == ((3, 2, 1, 4, 3), (0, 0, 0, 0, 1))


@pytest.mark.parametrize(
    ("played", "tokens", "reason"),
    [
        ("0 boink 5S", 3, "lead a card"),
        ("0 play 5S, 1 boink 5H", 0, "no token"),
        ("0 play 5S, 1 boink 6S", 3, "another suit"),
        ("0 play 5S, 1 boink 5H, 2 boink KD", 3, "need a 5"),
        ("0 play 6S", 3, "don’t hold"),
    ],
)
def test_an_illegal_move_says_why(played, tokens, reason):
    with pytest.raises(IllegalMove, match=reason):
        position("5S", "5H 6S", "KD 2S", played=played, tokens=(tokens,) * 3)


def test_a_timeout_plays_the_lowest_legal_card_and_never_boinks():
    state = position("5S", "AS 5H 2D 9S", "KD", played="0 play 5S")
    assert table_rules.timeout_move(state) == move("1 play 9S")
