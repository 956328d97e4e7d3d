"""A position that is dealt again looks the same to its seat, and owes nothing to hidden cards."""

from itertools import islice
from random import Random

import pytest

from games.catalog import GAMES
from games.engine import playback
from games.engine.acts import Entry
from games.engine.cards import parse_cards
from games.engine.redeal import Unknown, fill
from games.engine.shuffle import Shuffle
from tests.bots.rounds import random_play
from tests.support.positions import dealt
from tests.support.sweeps import house_rules, seeds


def played_on(table, moves):
    for move in moves:
        table = table.replay(Entry(table.number + 1, move, 0))
    return table


def dealt_again(game, seed, most_moves):
    random = Random(seed)
    seats, options = random.choice(game.seats), house_rules(game, random)
    first, seat = random.randrange(seats), random.randrange(seats)
    start = dealt(game.key, seats, Shuffle(str(seed)), first=first, **options)
    steps = islice(random_play(start.match, random), random.randrange(most_moves))
    moves = [step.event.move for match, step in steps if match.in_round]
    one = played_on(start, moves)
    stack, *restacks = game.redeal(playback.history(one, seat), first, random)
    shuffle = Shuffle("another", stack, tuple(restacks))
    return one, played_on(dealt(game.key, seats, shuffle, first=first, **options), moves), seat


@pytest.mark.parametrize(("key", "most_moves"), [("boyo", 150), ("boink", 45)])
@pytest.mark.parametrize("lot", seeds(quick=1, long=40))
def test_the_seat_sees_the_same_of_other_cards(key, most_moves, lot):
    differ = reshuffled = 0
    for seed in range(30 * lot, 30 * lot + 30):
        one, two, seat = dealt_again(GAMES[key], seed, most_moves)
        assert playback.history(one, seat) == playback.history(two, seat)
        differ += one.match.state.hands != two.match.state.hands
        reshuffled += bool(two.match.shuffles[0].restacks)
    assert differ > 25
    assert reshuffled or key == "boink"


def test_a_card_is_found_for_the_choosiest_place():
    cards = parse_cards("AS 2S 3S 4S")
    for seed in range(20):
        places = [Unknown(needs=[cards[:count].__contains__]) for count in (4, 3, 2, 1)]
        assert fill(places, cards, Random(seed)) == cards[::-1]
