"""Tests over random house rules: a few in `make test`, and many in `make test-sweep`."""

import pytest


def sweep(quick, long):
    """Two values for one parameter, which says how many cases to try."""
    return [quick, pytest.param(long, marks=pytest.mark.sweep)]


def seeds(quick, long):
    """Values for a parameter that seeds one case."""
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.sweep) for n in range(quick, long))]


def house_rules(game, random):
    return {rule.key: random.choice(rule.choices)[0] for rule in game.house_rules}


def preset(game, key):
    return dict(next(each.options for each in game.presets if each.key == key))
