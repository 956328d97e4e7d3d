"""Records that have been through a chat app, a web page or someone's hands."""

import json
import re

import pytest

from games.engine.record import BadRecord, read_record

NAMES = ["Jo “Ace” Li", 'Al "Bo", \\', "O’Hara"]
RECORD = {
    "format": 1,
    "game": "boink",
    "players": [{"name": name} for name in NAMES],
    "rounds": [{"seed": "a b", "stack": ["10 S"]}],
}
TEXT = json.dumps(RECORD, indent=1, ensure_ascii=False)


def curled(opening, closing):
    return re.sub(r'"((?:[^"\\]|\\.)*)"', lambda string: opening + string[1] + closing, TEXT)


@pytest.mark.parametrize(
    "text",
    [
        curled("“", "”"),
        curled("„", "“"),
        curled("”", "”"),
        curled('"', "”"),
        curled("«\xa0", "\u202f»"),
        curled("“", "”").replace('\\"', "\\”"),
        TEXT.replace('"game"', "“game”"),
        TEXT.replace(" ", "\xa0"),
        f"\u200b{TEXT}\xa0",
    ],
    ids=range(9),
)
def test_curly_quotes_and_special_spaces_read_the_same(text):
    assert read_record(text.encode()) == read_record(TEXT.encode())


def test_a_sound_file_keeps_every_character_of_its_names():
    name = "“A”,\xa0«B»"
    record = read_record(TEXT.replace("O’Hara", name).encode())
    assert record.players[2].name == name


def test_another_fault_is_named_where_it_lies_and_not_blamed_on_the_quotes():
    with pytest.raises(BadRecord, match=r"line 4, column 2.*comma"):
        read_record(curled("“", "”").replace("“players”", ",“players”").encode())


def test_a_curled_file_cut_off_anywhere_says_so():
    text = curled("“", "”")
    for length in range(1, len(text)):
        with pytest.raises(BadRecord, match="cut off"):
            read_record(text[:length].encode())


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
