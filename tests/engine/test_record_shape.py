"""A record that is JSON, but has the wrong shape."""

import json
import re

import pytest

from games.engine.record import BadRecord, read_record

RECORD = {"format": 1, "game": "boyo", "players": [{"name": "A"}] * 2, "rounds": [{"seed": "a"}]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"first": "0"}, '"first" must be a whole number'),
        ({"game": None}, '"game" must be text'),
        ({"players": [{"name": "A", "bot": 1}]}, '"players[0].bot" must be text'),
        ({"rounds": {}}, '"rounds" must be a list'),
        ({"options": []}, '"options" must be an object'),
        ({"\ud800": 1}, "part of it can’t be read"),
    ],
)
def test_a_wrong_shape_is_told_with_none_of_the_parsers_english(change, words):
    with pytest.raises(BadRecord, match=re.escape(words)) as caught:
        read_record(json.dumps(RECORD | change).encode())
    assert set(caught.value.args[0].values) <= {"place"}
