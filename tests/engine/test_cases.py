"""Each record in tests/cases gives the result under its `expect` key (model-labelled)."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.management import call_command

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.json"))


def test_there_are_cases_for_both_games():
    assert {path.name.split("-")[0] for path in CASES} == {"boyo", "boink"}


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path, capsys):
    with suppress(SystemExit):
        call_command("verify", path)
    verdict = json.loads(capsys.readouterr().out)
    if not verdict["ok"]:
        assert verdict.pop("error").endswith(".")
    assert verdict == json.loads(path.read_text())["expect"]
