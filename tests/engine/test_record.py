import json
import subprocess
import sys
from hashlib import sha256

import pytest

from games.catalog import GAMES
from games.engine.cards import DECK, JOKER, parse_cards
from games.engine.record import MAX_BYTES, BadRecord, read_record, replay
from games.engine.shuffle import Shuffle

MOVES = [{"seat": 0, "do": "play", "card": "5S"}, {"seat": 1, "do": "play", "card": "10S"}]


def record(moves=MOVES, stack=("5S", "10S", "9D"), seed="5f1c", **changes):
    rounds = [{"seed": seed, "stack": stack, "moves": moves}]
    players = [{"name": name} for name in ("North", "East", "Süd")]
    return {"format": 1, "game": "boink", "players": players, "rounds": rounds} | changes


def boyo(version, **options):
    return record([], game="boyo", format=version, options=options)


def played(content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return replay(read_record(content), GAMES)


def test_the_shuffle_sorts_by_the_published_key():
    keys = {card: sha256(f"abc:2:{i}".encode()).hexdigest() for i, card in enumerate(DECK)}
    assert Shuffle("abc").order(DECK, 2) == tuple(sorted(DECK, key=keys.get))


def test_a_stack_lifts_the_topmost_copies():
    pack = (*DECK, JOKER, JOKER)
    rest = list(Shuffle("abc").deck(pack))
    rest.remove(JOKER)
    assert Shuffle("abc", (JOKER,)).deck(pack) == (JOKER, *rest)


def test_a_seed_stays_out_of_logs():
    assert "hush" not in repr(Shuffle("hush", parse_cards("AS")))


TEXT = json.dumps(record(), indent=1, ensure_ascii=False)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        ("\r\n\r\n" + TEXT.replace("\n", "\r\n\r\n")).encode(),
        TEXT.replace("5S", " 5s ").replace("10S", "10 ♠️").encode(),
        record(game=" Boink "),
        record(options={"deal": " All"}),
        TEXT.replace('"play"', '" PLAY "').encode(),
        record(comment="fun", options={"jokers": 9}),
        record([move | {"spot": "unused", "at": 5, "auto": True} for move in MOVES]),
    ],
)
def test_a_record_saved_or_typed_another_way_reads_the_same(content):
    assert played(content) == played(record())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not JSON: line 1, column 1"),
        (b'{"format": 1,\n oops}', "line 2, column 2"),
        (b"PK\x03\x04" + bytes(MAX_BYTES), "zip file.*Unzip it"),
        (f"```json\n{TEXT}\n```".encode(), "code fence"),
        (f"{TEXT}\n```".encode(), "code fence"),
        (TEXT.replace('"game"', "“game”").encode(), "curly quotes"),
        (TEXT.replace(" ", "\xa0").encode(), "special spaces"),
        (f"Here is my match: {TEXT}".encode(), "words before"),
        ((TEXT * 2).encode(), "more follows"),
        (b"<!DOCTYPE html>", "web page"),
        (record(walked_out=[3]), '"walked_out" must list seats'),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b"1" * 5000, "number too long"),
        (b" " * (MAX_BYTES + 1), "over 5 MB"),
        ({"format": 3}, "format 3"),
        (record(format=2, options={"jokers": False}), "Boink has no option 'jokers'"),
        (boyo(2, tap_rival=True), "no option 'tap_rival'. Its options are .*tap_rivals"),
        (boyo(2, limit=False), '"limit" must be one of 0, 50, 100'),
        (boyo(2, jokers=False) | {"rounds": [{"seed": "a", "stack": ["JOKER"]}]}, "more of JOKER"),
        (record(format="1"), "format"),
        (record(game="snap"), "Choose boyo or boink"),
        (record(options={"tokens": 4}), '"tokens" must be one of 2, 3'),
        (record(options={"rounds": True}), '"rounds" must be one of'),
        (record(players=[{"name": "Solo"}]), "3 to 10 players"),
        (record(players=["a", "b", "c"]), r"players\[0\]"),
        (record(first=3), '"first" must be a seat'),
        (record(rounds=[]), "at least one"),
        (record(rounds=record()["rounds"] * 2), "allow 1"),
        (record(rounds=record()["rounds"] * 2, options={"rounds": 2}), "not finished"),
        (record(stack=["5S", "5S"]), "more of 5S"),
        (record(stack=["5X"]), "not a card"),
        (record(seed=""), "printable ASCII"),
        (record(seed="é"), "printable ASCII"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_outside_the_moves_is_named(content, words):
    with pytest.raises(BadRecord, match=words) as caught:
        played(content)
    assert caught.value.place is None


@pytest.mark.parametrize(
    "bad",
    [
        "play",
        {"seat": 1},
        {"seat": 1, "do": ["play"]},
        {"seat": 1, "do": "play"},
        {"seat": 1, "do": "deal"},
        {"seat": True, "do": "play", "card": "10S"},
        {"seat": -2, "do": "play", "card": "10S"},
        {"seat": 7, "do": "play", "card": "10S"},
        {"seat": 1, "do": "play", "card": "JOKER"},
    ],
)
def test_the_first_bad_move_is_located(bad):
    with pytest.raises(BadRecord) as caught:
        played(record([MOVES[0], bad, "also bad"]))
    assert caught.value.place == (0, 1)


def test_format_1_goes_on_ignoring_house_rules():
    assert played(boyo(1, jokers=False, limit="any")) == played(boyo(1))


def test_house_rules_are_spelled_out_only_when_one_is_in_force():
    assert played(boyo(2, jokers=True)).options == {"rounds": 3, "decks": 1}
    assert len(played(boyo(2, jokers=False)).options) == 11


def test_a_file_cut_off_anywhere_says_so():
    for length in range(1, len(TEXT)):
        with pytest.raises(BadRecord, match="cut off"):
            played(TEXT[:length].encode())


@pytest.mark.parametrize(
    "content", [TEXT.encode("cp1252"), TEXT.encode().replace(b"North", b"N\xffrth")]
)
def test_accented_names_survive_windows_1252_and_a_stray_byte(content):
    assert read_record(content).players[2].name == "Süd"


def test_verify_reads_files_and_stdin_without_a_database(tmp_path, monkeypatch):
    monkeypatch.setenv("DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    command = [sys.executable, "manage.py", "verify", "-", "missing.json"]
    run = subprocess.run(command, input=TEXT.encode(), capture_output=True)
    assert [json.loads(line)["ok"] for line in run.stdout.splitlines()] == [True, False]
    assert (run.returncode, run.stderr) == (1, b"")
    assert not (tmp_path / "db.sqlite3").exists()
