import io
import json
import subprocess
import sys
from select import select

import msgspec
import pytest
from django.core.management import CommandError

from games.engine.record import MAX_BYTES
from tests.bots.rounds import boyo
from tests.support.commands import output_of

RECORD = msgspec.to_builtins(boyo("5S 2S 3S 4S", "9H 7H 8H 6H", "5C"))
TAP = {"do": "tap", "seat": 0, "spot": 0}


def question(seat, record=RECORD):
    return json.dumps({"record": record, "seat": seat}).encode() + b"\n"


def answers(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    return [json.loads(line) for line in output_of("advise", "--bot", "regular").splitlines()]


def test_advise_gives_a_move_or_null(monkeypatch):
    assert answers(monkeypatch, question(0) + question(1).rstrip()) == [TAP, None]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        (b"nonsense\n", "not JSON"),
        (b"[]\n", "one object"),
        (question(True), "one object"),
        (question(2), "from 0 to 1"),
        (question(-1), "from 0 to 1"),
        (question(0, None), "match record"),
        (question(0, RECORD | {"rounds": []}), "no rounds"),
        (question(0, RECORD | {"rounds": [{"seed": "a", "moves": [TAP]}]}), "everyone is ready"),
        (b" " * (2 * MAX_BYTES) + b"\n", "over 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_advise_refuses_a_bad_line_and_goes_on(monkeypatch, line, error):
    refusal, answer = answers(monkeypatch, line + question(0))
    assert refusal["ok"] is False
    assert error in refusal["error"]
    assert answer == TAP


def test_advise_answers_before_its_input_ends(pytestconfig):
    command = [sys.executable, pytestconfig.rootpath / "manage.py", "advise", "--bot", "expert"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(question(0))
        process.stdin.flush()
        assert select([process.stdout], [], [], 60)[0]
        assert json.loads(process.stdout.readline()) == TAP
    assert process.returncode == 0


def test_arena_prints_the_share_and_its_margin():
    output = output_of("arena", "--game=boink", "--bot=plain", "--against=plain", "--deals=3")
    assert output.startswith("Boink: plain won 25.0% ± 0.0 against three plain, in 3 deals")


def test_arena_takes_a_preset_seats_and_rounds():
    contest = ("arena", "--bot=regular", "--against=casual", "--deals=4", "--seats=2")
    race = output_of(*contest, "--preset=race", "--rounds=1")
    assert "against one casual, in 4 deals played from 2 seats (95% margin; 50% is fair)" in race
    assert race == output_of(*contest, "--preset=Race to 100", "--rounds=1")
    assert race != output_of(*contest, "--preset=race", "--rounds=4")


def test_arena_gives_the_expert_the_budget_asked_for():
    contest = ("arena", "--game=boink", "--against=plain", "--deals=6")
    regular = output_of(*contest, "--bot=regular")
    assert output_of(*contest, "--bot=expert", "--playouts=0") == regular.replace(
        "regular", "expert"
    )


@pytest.mark.parametrize(
    ("argument", "error"),
    [
        ("--bot=curious", "no bot called"),
        ("--deals=1", "at least 2"),
        ("--playouts=-1", "negative"),
        ("--seats=2", "3 to 10 players"),
        ("--rounds=0", "must be one of"),
        ("--preset=cambio", "no preset called"),
    ],
)
def test_arena_refuses_bad_arguments(argument, error):
    with pytest.raises(CommandError, match=error):
        output_of("arena", "--game=boink", argument)
