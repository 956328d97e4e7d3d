"""The measurement of the coach runs, and can tell a coach that says nothing."""

import pytest

from games.catalog import GAMES
from games.coach import accuracies
from games.engine.coach import Assessment
from tests.bots.blunders import BLUNDERS
from tests.bots.coach_figures import is_named, ratio


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_every_kind_of_blunder_can_be_planted_and_named(key, monkeypatch):
    kinds = len(BLUNDERS[key])
    for kind in range(kinds):
        assert any(is_named(key, 1, number) for number in range(kind, 5 * kinds, kinds))
    monkeypatch.setattr(GAMES[key].coach, "review", lambda history, seed: [])
    assert not any(is_named(key, 1, number) for number in range(kinds))


def test_a_margin_is_taken_over_whole_matches():
    def match(*marks):
        return [Assessment(faults=[], credits=[], decisions=10, marks=each) for each in marks]

    assert ratio([match(6, 10), match(8, 8)], lambda one: one.marks) == (80, 0)
    spread = ratio([match(6, 8), match(8, 10)], lambda one: one.marks)
    assert spread == pytest.approx((80, 19.6))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_shipped_opponent_has_an_accuracy_for_its_present_traits(game):
    measured = {each.traits: each.rounds for each in accuracies.read() if each.game == game.key}
    lacking = [each.name for each in game.roster.opponents if measured.get(each.traits, 0) < 200]
    assert not lacking, "Run make measure-coach ARGS='--part opponents --save'."
