"""What holds for every bot, in every game."""

import pickle
from itertools import product
from random import Random

import pytest

from games.catalog import GAMES
from games.engine.arena import play_round, seat_bots
from games.engine.bots import LEVELS
from tests.bots.rounds import BOINK, BOYO, deal, moves_of, play_politely, traits

pytestmark = pytest.mark.slow

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

TABLES = [(BOYO, seats, {"decks": decks}) for seats, decks in product(BOYO.seats, (1, 2, 3, 4))] + [
    (BOINK, seats, {"deal": cards, "void_boink": void, "tokens": 2 + seats % 2})
    for seats, cards, void in product(BOINK.seats, ("all", "even"), (True, False))
]


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_a_mixed_table_finishes_with_every_seat_count_and_option(game, seats, options):
    random = Random(f"{seats}{options}")
    cast = [*(traits(game, level) for level in reversed(LEVELS)), *game.yardsticks] * 3
    play_politely(deal(game, seats, random.random(), **options), cast[:seats], random)


@each_game
@pytest.mark.parametrize("level", LEVELS)
def test_the_most_extreme_traits_still_finish_a_round(game, level):
    for memory, mistakes, boldness in product((0, 1), repeat=3):
        odd = traits(game, level, memory=memory, mistakes=mistakes, boldness=boldness, playouts=9)
        for seats in (game.seats[0], game.max_seats):
            play_politely(deal(game, seats, seats), [odd] * seats, Random(0))


def test_an_expert_plays_on_through_reshuffles():
    timid = traits(BOYO, "expert", memory=0.3, boldness=0)
    rounds = [play_politely(deal(BOYO, 8, seed), [timid] * 8, Random(0)) for seed in range(4)]
    assert any(event.reshuffled for events in rounds for event in events)


@each_game
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("change", [{"memory": 0}, {"mistakes": 0.8}, {"boldness": 1}], ids=str)
def test_each_trait_changes_play(game, level, change):
    usual, changed = traits(game, level), traits(game, level, **change)
    deals = (deal(game, 4, seed) for seed in range(5))
    assert any(moves_of(dealt, usual) != moves_of(dealt, changed) for dealt in deals)


@each_game
def test_the_budget_changes_the_play_of_an_expert_alone(game):
    def play(level, playouts):
        return moves_of(deal(game, 4, "budget"), traits(game, level, playouts=playouts))

    assert play("expert", 10) != play("expert", 300)
    assert play("expert", 0) == play("regular", 300)


@each_game
@pytest.mark.parametrize("level", LEVELS)
def test_asking_changes_nothing_and_a_pickled_bot_answers_alike(game, level):
    dealt = deal(game, 3, "ask")
    bots = seat_bots(dealt, [traits(game, level)] * 3, Random(0))
    searches = 0
    for match, _ in play_round(dealt, bots, Random(0)):
        bot, view, before = bots[0], game.view(match.state, 0), pickle.dumps(bots[0])
        chosen, quick = bot.choose(view, Random(1)), bot.quick(view, Random(1))
        assert pickle.dumps(bot) == before
        assert pickle.loads(before).choose(pickle.loads(pickle.dumps(view)), Random(1)) == chosen
        if bot.needs_search(view):
            searches += 1
            assert view.turn == 0
            assert {chosen.do, quick.do}.isdisjoint({"tap", "peek"})
            assert quick in game.rules.legal_moves(match.state, 0)
        else:
            assert chosen == quick
    assert bool(searches) == (level == "expert")


@each_game
@pytest.mark.parametrize("seed", range(4))
def test_a_bot_has_a_legal_answer_to_any_history(game, seed):
    """A stand-in or a hint takes over from a person, who may have done anything legal."""
    random = Random(seed)
    match = deal(game, random.choice(game.seats), seed)
    [bot] = seat_bots(match, [traits(game, "expert", playouts=8)], random)
    for _ in range(400):
        legal = [game.rules.legal_moves(match.state, seat) for seat in range(match.seats)]
        answer = bot.choose(game.view(match.state, 0), random)
        assert answer in legal[0] if answer else 0 not in game.rules.waiting_for(match.state)
        # Without a call, wrong taps go on to drain the deck.
        moves = [move for moves in legal for move in moves if move.do != "call"]
        if not moves:
            break
        verb = random.choice(sorted({move.do for move in moves}))
        match, step = match.play(random.choice([move for move in moves if move.do == verb]))
        bot.witness(step.witnessed(0))
