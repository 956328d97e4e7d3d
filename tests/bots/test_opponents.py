"""The shipped opponents: their habits show at the table, and their steps are as published."""

from itertools import starmap
from random import Random

import pytest
from msgspec.structs import replace

from games.boink.trick import strength
from games.catalog import GAMES
from games.engine.arena import contest, play_round, seat_bots
from games.engine.match import Match
from games.engine.opponents import FACES, lead
from tests.bots.rounds import BOINK, BOYO, deal, moves_of, play_politely, traits
from tests.support.cast import moves, stacked

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
HABITS = [(game, habit) for game in GAMES.values() for habit in game.roster.habits]
each_habit = pytest.mark.parametrize(("game", "habit"), HABITS, ids=[h for _, h in HABITS])


@each_game
def test_there_are_seven_or_more_and_each_is_its_own(game):
    roster = game.roster
    assert len(roster.opponents) >= 7
    faces = {each.face or each.traits.level for each in roster.opponents}
    lines = {roster.line_for(each.traits) for each in roster.opponents}
    assert len(faces) == len(lines) == len(roster.ratings) == len(roster.opponents)
    assert faces <= {*FACES, *game.levels}
    assert {level: roster.named(level).traits for level in game.levels} == game.levels


@each_game
def test_ratings_follow_from_the_shares(game):
    ratings, (_first, *others, top) = game.roster.ratings, game.roster.opponents
    assert (ratings["Regular"], top.name) == (1500, "Expert")
    assert all(0.3 <= each.share <= 0.5 for each in others)
    assert (0.25 if game is BOYO else 0.3) < top.share <= 0.5
    for below, each in zip(ratings, (*others, top), strict=False):
        assert ratings[each.name] - ratings[below] == pytest.approx(lead(each.share), abs=1)


def test_a_lead_is_nothing_between_equals_and_never_infinite():
    assert lead(0.25) == pytest.approx(0)
    assert lead(0.4) == pytest.approx(173, abs=0.5)
    assert (lead(0), lead(1)) == (lead(0.01), lead(0.99))


def choice(game, hands, then, played, **changes):
    """What a regular bot in seat 0 does after these moves."""
    match = Match(game, game.clean_options({}), len(hands), 0).deal(stacked(*hands, then=then))
    [bot] = seat_bots(match, [traits(game, "regular", **changes)], Random(0))
    for each in moves(played):
        match, step = match.play(each)
        bot.witness(step.witnessed(0))
    return bot.choose(game.view(match.state, 0), Random(0))


PEEKED = "0 peek 0, 0 peek 1, 0 ready, 1 ready"
LAP = "0 draw, 0 discard, 0 end_turn, 1 draw, 1 discard, 1 end_turn"
KNOWS_ALL = (
    f"{PEEKED}, 0 draw, 0 swap 2, 0 end_turn, 1 draw, 1 discard, 1 end_turn, 0 draw, 0 swap 3"
)
NEXT_TURN = "0 end_turn, 1 draw, 1 discard, 1 end_turn"
RIVAL = "8D 8S 8H 8C"
# A habit, the hands, the cards after them, the moves so far, and its move with and without it.
LAPSES = [
    ("keeps_draws", ["AC 3C 9C 9D", RIVAL], "JH AS QD 2H QS JS",
     f"{KNOWS_ALL}, {NEXT_TURN}, 0 draw", "swap", "discard"),
    ("calls_early", ["6C 4C 9C 9D", RIVAL], "JH 3S QD 5H QS JS QH JD",
     f"{KNOWS_ALL}, {NEXT_TURN}, {LAP}, 0 draw, 0 discard", "call", "end_turn"),
    ("misses_taps", ["3C 4C 9C 9D", RIVAL], "JH 3S", f"{PEEKED}, 0 draw, 0 discard",
     "end_turn", "tap"),
    ("forgets_swaps", ["3C 4C 9C 9D", RIVAL], "JH 5S 5H",
     f"{PEEKED}, 0 draw, 0 swap 2, 0 end_turn, 1 draw, 1 discard", None, "tap"),
    ("takes_discards", ["AC 3C 9C 9D", RIVAL], "JH QC JD 2H 9S",
     f"{KNOWS_ALL}, {NEXT_TURN}", "take", "draw"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("habit", "hands", "then", "played", "lapse", "sound"), LAPSES, ids=[e[0] for e in LAPSES]
)
def test_a_boyo_habit_shows(habit, hands, then, played, lapse, sound):
    def does(rate):
        chosen = choice(BOYO, hands, then, played, habit=habit, habit_rate=rate)
        return chosen and chosen.do

    assert (does(1), does(0)) == (lapse, sound)


def boink_turns(habit, rate=1):
    """Each view in which a bot with this habit moved, and its move, over a few rounds."""
    for seed in range(3):
        before = deal(BOINK, 4, seed)
        cast = [traits(BOINK, "regular", habit=habit, habit_rate=rate)] * 4
        for after, step in play_round(before, seat_bots(before, cast, Random(0)), Random(0)):
            yield BOINK.view(before.state, step.event.move.seat), step.event.move
            before = after


def is_highest(view, chosen):
    return chosen.do == "play" and strength(chosen.card) == max(
        map(strength, view.cards_for("play"))
    )


def wastes_if_lost(view, chosen):
    is_lost = view.trick and not any(map(view.trick.is_raised_by, view.hand))
    return not is_lost or chosen.do == "boink" or is_highest(view, chosen)


def spends_cards_until_the_end(view, chosen):
    if len(view.hand) <= 3:
        return True
    can_raise = view.trick and any(map(view.trick.is_raised_by, view.hand))
    return is_highest(view, chosen) if can_raise else chosen.do != "boink"


BOINK_TELLS = {
    "plays_highest": is_highest,
    "wastes_cards": wastes_if_lost,
    "boinks_at_once": lambda view, chosen: chosen.do == "boink" or not view.cards_for("boink"),
    "hoards_tokens": spends_cards_until_the_end,
    "leads_high": lambda view, chosen: view.trick is not None or is_highest(view, chosen),
}


@pytest.mark.parametrize("habit", BOINK.roster.habits)
def test_a_boink_habit_shows(habit):
    assert all(starmap(BOINK_TELLS[habit], boink_turns(habit)))
    assert not all(starmap(BOINK_TELLS[habit], boink_turns(habit, rate=0)))


@each_habit
def test_a_habit_keeps_to_the_rules_at_every_level(game, habit):
    cast = [traits(game, level, habit=habit, playouts=20) for level in game.levels]
    for options in ({}, *(preset.options for preset in game.presets)):
        assert play_politely(deal(game, 3, habit, **options), cast, Random(0))


@each_game
def test_a_rate_without_a_habit_changes_nothing(game):
    casual, dealt = game.levels["casual"], deal(game, 4, 0)
    assert moves_of(dealt, casual) == moves_of(dealt, replace(casual, habit_rate=0.3))


@pytest.mark.slow
@each_game
def test_each_quick_opponent_beats_the_one_two_steps_below(game):
    """One step is too small to show in a few deals. `tests.bots.steps` measures each."""
    quick = [each.traits for each in game.roster.opponents if not each.traits.searches]
    for weaker, stronger in zip(quick, quick[2:], strict=False):
        *_, result = contest(game, stronger, weaker, 25, options={"rounds": game.default_rounds})
        assert result.share - result.margin > 0.25, stronger
