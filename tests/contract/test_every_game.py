"""What must hold for every game in the catalog, over random seats, options and legal play."""

import json
import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.catalog import GAMES
from games.engine.acts import ACTS
from games.engine.cards import DECK, JOKER
from games.engine.match import Match
from games.engine.moves import IllegalMove, Move, parse_move
from games.engine.record import format_for, read_record, replay
from games.engine.shuffle import Shuffle
from games.screens.presenters import presenter_of
from tests.contract.ledgers import LEDGERS
from tests.support.servers import ROOT

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@st.composite
def set_ups(draw, game):
    options = {
        o.key: draw(st.sampled_from([value for value, _ in o.choices])) for o in game.all_options
    }
    seats = draw(st.sampled_from(game.seats))
    options["rounds"] = min(options["rounds"], 2)
    match = Match(game, game.clean_options(options), seats, draw(st.integers(0, seats - 1)))
    return match, Random(draw(st.integers(0, 2**32)))


def all_legal(match):
    seats = [*range(match.seats), None]
    return [move for seat in seats for move in match.game.rules.legal_moves(match.state, seat)]


def walk(match, random):
    """Yields (before, move, step, after) to the end of the match, with a `None` move for a deal."""
    while not match.finished:
        if match.in_round:
            legal = all_legal(match)
            # By kind first, or the many ways to tap would crowd out everything else.
            kinds = sorted({move.do for move in legal})
            [do] = random.choices(kinds, [0.1 if kind == "call" else 1 for kind in kinds])
            move = random.choice([move for move in legal if move.do == do])
            after, step = match.play(move)
        else:
            move, step, after = None, None, match.deal(Shuffle(str(random.random())))
        yield match, move, step, after
        match = after


def any_move(match, random):
    do = random.choice(sorted(match.game.verbs))
    data = {
        key: random.randrange(match.seats + 1) for key in ("seat", "spot", "rival", "rival_spot")
    }
    card = str(random.choice((*DECK, JOKER)))
    return parse_move(data | {"do": do, "card": card}, match.game.verbs)


@every_game
@seeded
@given(data=st.data())
def test_cards_and_tokens_are_conserved(game, data):
    for _, move, _, match in walk(*data.draw(set_ups(game))):
        if move is None:
            ledger = LEDGERS[game.key](match)
        else:
            ledger.note(move)
        assert Counter(ledger.cards(match.state)) == Counter(ledger.pack)
        assert ledger.tokens(match.state) == ledger.all_tokens


@every_game
@seeded
@given(data=st.data())
@pytest.mark.slow
def test_legal_moves_are_accepted_and_others_refused(game, data):
    start, random = data.draw(set_ups(game))
    for *_, match in walk(start, random):
        legal = all_legal(match)
        tried = [any_move(match, random) for _ in range(12)]
        for move in (*tried, *random.sample(legal, min(6, len(legal)))):
            if move in legal:
                assert match.play(move)[1].event.move == move
            else:
                with pytest.raises(IllegalMove, match=r"\w+ \w+.*\."):
                    match.play(move)


@every_game
@seeded
@given(data=st.data())
@pytest.mark.slow
def test_a_seat_on_turn_always_has_a_move_and_a_timeout_can_make_one(game, data):
    for *_, match in walk(*data.draw(set_ups(game))):
        for seat in game.rules.waiting_for(match.state):
            kinds = {move.do for move in game.rules.legal_moves(match.state, seat)}
            assert kinds - {"tap", "tap_rival"}
        if match.in_round:
            assert game.table_rules.timeout_move(match.state) in all_legal(match)
        else:
            assert all_legal(match) == []


@every_game
@seeded
@given(data=st.data())
def test_replaying_the_record_gives_the_same_match(game, data):
    rounds = []
    for _, move, _, match in walk(*data.draw(set_ups(game))):
        if move is None:
            rounds.append({"seed": match.shuffles[-1].seed, "moves": []})
        else:
            rounds[-1]["moves"].append(move.as_json())
    record = {"game": game.key, "options": match.options, "first": match.first}
    record |= {"format": format_for(game, match.options)}
    record |= {"players": [{"name": "P"}] * match.seats, "rounds": rounds}
    assert replay(read_record(json.dumps(record).encode()), GAMES) == match
    assert match.winners


@pytest.mark.sweep
@every_game
@pytest.mark.parametrize(
    "test",
    [
        test_cards_and_tokens_are_conserved,
        test_legal_moves_are_accepted_and_others_refused,
        test_a_seat_on_turn_always_has_a_move_and_a_timeout_can_make_one,
        test_replaying_the_record_gives_the_same_match,
    ],
)
@settings(seeded, max_examples=500)
@given(data=st.data())
def test_the_same_holds_for_many_more_set_ups(game, test, data):
    test.hypothesis.inner_test(game, data)


@every_game
def test_each_lesson_is_legal_and_has_a_tip_for_every_step(game):
    chapters = presenter_of(game.key).CHAPTERS
    assert list(chapters) == list(game.lessons)
    assert len({lesson.seats for lesson in game.lessons.values()}) == 1  # They share a table.
    for key, lesson in game.lessons.items():
        match = Match(game, lesson.options, lesson.seats, lesson.first).deal(lesson.shuffle)
        for move in lesson.moves:
            match, _ = match.play(move)
        assert match.in_round
        assert len(chapters[key].tips) == len(lesson.moves) - lesson.set_up + 1, key


@every_game
def test_a_preset_names_only_options_that_are_off_their_defaults(game):
    defaults = {option.key: option.default for option in game.all_options}
    for preset in game.presets:
        options = game.clean_options(preset.options)
        assert {key: v for key, v in options.items() if v != defaults[key]} == preset.options


@every_game
def test_no_move_shares_a_name_with_an_act_of_the_table(game):
    assert not ACTS & game.verbs.keys()
    assert all(key in Move.__struct_fields__ for keys in game.verbs.values() for key in keys)


@pytest.mark.parametrize("package", ["engine", *GAMES])
def test_the_rules_name_no_template_element_or_sound(package):
    folder = ROOT / "games" / package
    files = set(folder.rglob("*.py")) - set(folder.glob("ui/*.py"))
    presentation = re.compile(r"\.html|\bsound=|[\"'](act|spot|card|seat|plate)-")
    assert files
    assert [file.name for file in files if presentation.search(file.read_text())] == []
