"""A program in the arena."""

import json
import shlex
import sys

import psutil
import pytest
from django.core.management import CommandError

from games.bots.programs import process
from tests.support.commands import output_of
from tests.support.waiting import until

# Plays as `hasty` does, answers with bare moves, and keeps what it is sent.
DIARIST = """
import json, os, sys
with open(os.path.join(sys.argv[1], str(os.getpid())), "w") as diary:
    for line in sys.stdin:
        diary.write(line)
        state = json.loads(line)
        moves = [move for move in state["legal"] if "tap" not in move["do"]]
        moves.sort(key=lambda move: move["do"] not in ("ready", "call", "discard"))
        print(json.dumps(moves[0] if state["waiting"] else None), flush=True)
"""


def program(source, *arguments):
    return "cmd:" + shlex.join([sys.executable, "-S", "-c", source, *map(str, arguments)])


def answering(expression):
    return program(
        "import json, sys\nfor line in sys.stdin:\n"
        f"    state = json.loads(line); print({expression}, flush=True)"
    )


def arena(**options):
    return output_of("arena", **{"against": "casual", "deals": 2} | options)


def test_each_rival_has_a_process_that_sees_every_move_from_its_seat_alone(tmp_path):
    arena(bot="casual", against=program(DIARIST, tmp_path), seats=3, rounds=2, preset="cambio")
    diaries = [list(map(json.loads, path.read_text().splitlines())) for path in tmp_path.iterdir()]
    assert len(diaries) == 2
    for states in diaries:
        assert [each["match"] for each in states if each["over"]] == list("123456")
        first = [each for each in states if each["match"] == "1"]
        assert [each["number"] for each in first] == list(range(1, len(first) + 1))
        assert (first[-1]["round"], len(first[-1]["scores"])) == (1, 2)
        assert any(move["do"] == "tap_rival" for each in states for move in each["legal"])
        told = [(each["seat"], event) for each in states for event in each["events"]]
        assert {event["move"]["seat"] == seat for seat, event in told if "seen" in event} == {True}


def test_the_same_seed_gives_the_same_share():
    first_legal = answering("json.dumps(next(iter(state['legal']), None))")
    assert arena(game="boink", bot=first_legal) == arena(game="boink", bot=first_legal)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("cmd:", "names no program"),
        ("cmd:no-such-program", "couldn't be started"),
        ("cmd:'unclosed", "No closing quotation"),
        (program("1 / 0"), "crashed, with exit status 1"),
        (program("input()"), "ended early"),
        (program("import os; os.kill(os.getpid(), 9)"), "killed by signal 9"),
        (answering("'Thinking...'"), "answered 'Thinking...'.*standard error"),
        (answering("[]"), "Expected `object | null`"),
        (answering("'x' * 10**6"), "up to 1,024 characters"),
        (answering("'null'"), "has to move"),
        (answering("""'{"do": "fly"}'"""), "'fly' is not a move"),
        (answering("""'{"do": "ready", "sopt": 1}'"""), "sopt"),
        (answering("""'{"do": "draw"}'"""), "everyone is ready"),
        (answering("""'{"match": "1", "seen": 1, "move": {"do": "ready"}}'"""), "another state"),
        (answering("""json.dumps({"do": "tap", "spot": 0} if state["view"]["phase"] != "peek"
            else state["legal"][-1] if state["legal"] else None)"""), "wrong taps|no card"),
    ],
    ids=lambda value: "" if value.startswith("cmd:") else value,
)  # fmt: skip
def test_a_faulty_program_gets_a_report(command, words):
    with pytest.raises(CommandError, match=words):
        arena(bot=command)


def test_a_program_that_hangs_is_reported_and_killed_with_its_child(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "EXIT_SECONDS", 0)
    source = """
import os, subprocess, sys
child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"])
open(sys.argv[1], "w").write(f"{os.getpid()} {child.pid}")
child.wait()
"""
    pids, ask = tmp_path / "pids", process.Process.ask

    def once_it_has_a_child(*arguments):
        until(lambda: pids.exists() and pids.read_text())
        return ask(*arguments)

    monkeypatch.setattr(process.Process, "ask", once_it_has_a_child)
    with pytest.raises(CommandError, match=r"no answer within 0\.05 s") as report:
        arena(bot=program(source, pids), timeout=0.05)
    assert json.loads(str(report.value).splitlines()[-2])["view"]["phase"] == "peek"

    def is_running(pid):
        try:
            return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    until(lambda: not any(map(is_running, pids.read_text().split())))
