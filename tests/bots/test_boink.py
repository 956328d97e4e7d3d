from itertools import islice
from random import Random

import pytest

from games.boink.bots.masks import BIT, SUIT, mask
from games.boink.bots.notes import Notes
from games.boink.bots.policy import CAREFUL
from games.boink.bots.search import deals
from games.catalog import GAMES
from games.engine.analysis import history_of
from games.engine.arena import play_round, seat_bots
from games.engine.cards import parse_card
from tests.bots.rounds import BOINK, deal, written


@pytest.mark.parametrize("seats", BOINK.seats)
@pytest.mark.parametrize("options", [{}, {"deal": "even", "void_boink": False}], ids=str)
def test_a_playout_agrees_with_the_rules(seats, options):
    dealt = deal(BOINK, seats, seats, **options)
    view = BOINK.view(dealt.state, 0)
    position = Notes(view, dealt.options).position(view)
    hands = [mask(hand) for hand in dealt.state.hands]
    tricks = position.play_out(position.sound_move(CAREFUL), hands, [CAREFUL] * seats)

    *_, (match, _) = play_round(dealt, seat_bots(dealt, ["regular"] * seats, Random(0)), Random(0))
    assert tuple(tricks) == match.totals


def test_a_rival_who_showed_out_of_a_suit_is_dealt_none_of_it():
    hands = [
        "AS KS QS JS 10S 9S AH KH QH JH 10H 9H 8H",
        "2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD AD",
        "8S 7S 6S 5S 7H 6H 5H AC KC QC JC 10C 9C",
        "4S 3S 2S 4H 3H 2H 8C 7C 6C 5C 4C 3C 2C",
    ]
    record = written(BOINK, hands, "", "0 play AS; 1 play 2D; 2 play 5S; 3 play 2S")
    history = history_of(record, GAMES, 0, 0)
    notes = Notes(history.opening, history.options)
    for sight in history.moves:
        notes.witness(sight.event)
    for dealt in islice(deals(notes, history.closing, Random(0)), 50):
        assert [hand.bit_count() for hand in dealt] == [12] * 4
        assert not dealt[1] & SUIT[BIT[parse_card("AS")]]


@pytest.mark.parametrize(
    ("moves", "seat", "do", "card"),
    [
        ("0 play 9S", 1, "play", "JS"),  # The cheapest card that beats it.
        ("0 play 9S; 1 play 3S", 2, "boink", "9C"),  # It is last.
        ("0 play 9S; 1 play JS", 2, "play", "4S"),
        ("0 play AS", 1, "boink", "AD"),  # Nothing higher is unplayed.
        ("", 0, "play", "AS"),
    ],
)
def test_the_yardstick_plays_as_defined(moves, seat, do, card):
    hands = [
        "AS 2S 9S 6S 7S 8S 10S QS 2H 3H 4H 5H 6H 7H 8H 9H 10H",
        "3S JS KS AD 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD JH",
        "4S 5S AC 2C 3C 4C 5C 6C 7C 8C 9C 10C AH QC KC QH KH",
    ]
    history = history_of(written(BOINK, hands, "", moves), GAMES, seat, 0)
    plain = BOINK.yardsticks["plain"](history.opening)
    for sight in history.moves:
        plain.witness(sight.event)
    move = plain.choose(history.closing, Random(0))
    assert (move.do, str(move.card)) == (do, card)
